/** What browsers, test runners and TypeScript's library declare, beside the globals of Node. */
const AMBIENT = new RegExp(
  [
    "Awaited|NoInfer|Partial|Required|Readonly\\w*|Record|Pick|Omit|Exclude|Extract|NonNullable|PropertyKey",
    "Parameters|ReturnType|InstanceType|(Promise|Array\\w*)Like|(Async)?(Iter|Generator|Disposable)\\w*",
    "(HTML|SVG|DOM|CSS|RTC|IDB|GPU|WebGL|XML|Media|Audio|Canvas|Crypto|Performance)\\w*",
    "([A-Z]\\w*)?(Event|Observer|Stream|Init|Worker|Storage)|Event\\w+|Buffer\\w+|Request\\w+|Console|Cache|JSX",
    "Node|NodeList|Element|Document|Window|Text|Comment|Range|Selection|Image|Option|Location|History",
    "Notification|Animation|Plugin|Body|Lock|Report|Screen|Touch|Attr|File\\w+|Keyframe|React",
    "NodeJS|[A-Z]\\w*(Decorator|Constructor|Iterator)|(Un)?[cC]apitalize|(Upp|Low)ercase|ThisType|ProxyHandler|PropertyDescriptor|ImportMeta|VoidFunction|Temporal",
    "(Scroll|Focus|Error|Worker|Notification|Position|Registration)(Options|Behavior)|Notification\\w+|Permission(s|Name|State|Status)|Push(Manager|Subscription\\w*)",
    "(Child|Parent)Node|Document\\w+|ShadowRoot|Clipboard\\w*|DataTransfer\\w*|Image(Data|Bitmap)|FontFace|StyleSheet|Path2D|Offscreen\\w+|Text(Metrics|Track)|Video\\w+",
    "Navigat(or|ion\\w*)|Geolocation\\w*|Credential|Highlight|Scheduler|Transferable|Transformer|Algorithm|WebSocket|URLPattern|(Response|Key|Binary)Type|ReadyState|Clients?",
    "window|document|self|location|history|screen|name|event|origin|status|top|parent|open|close|stop",
    "print|alert|confirm|prompt|focus|blur|length|caches|\\w+AnimationFrame|\\w+IdleCallback|getComputedStyle",
    "require|module|exports|__\\w+|\\$|describe|it|test|expect|assert|vi|jest|(before|after)(Each|All)?",
    "suite(Setup|Teardown)?|bench|context|specify|[fx](describe|it)|expect\\w+|assertType|onTest\\w+|spyOn\\w*|define[A-Z]\\w+|withDefaults",
    "(local|session)Storage|matchMedia|getSelection|(inner|outer)(Width|Height)|scroll\\w*|screen\\w+|page[XY]Offset|(post|on)[mM]essage",
    "(move|resize)(To|By)|(capture|release)Events|(get|query)(Local|Screen)\\w+|fetchLater|originAgentCluster|clientInformation",
    "(add|remove)EventListener|dispatchEvent|importScripts|skipWaiting|createImageBitmap|customElements|devicePixelRatio|visualViewport",
    "indexedDB|cookieStore|speechSynthesis|trustedTypes|isSecureContext|crossOriginIsolated|reportError|show\\w+Picker|webkit\\w+|frame\\w+",
  ]
    .map((names) => `^(${names})$`)
    .join("|"),
);

export const isGlobal = (name: string) => name in globalThis || AMBIENT.test(name);
