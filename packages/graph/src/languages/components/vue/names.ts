export const camelCase = (name: string) =>
  name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (name: string) =>
  camelCase(name).replace(/^./, (letter) => letter.toUpperCase());

export const kebabCase = (name: string) => name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();

export const isDirective = (name: string) => /^v[A-Z]/.test(name);

/** Whether markup holds a name as a tag or a directive. */
export const spells = (markup: string, name: string) =>
  Array.from(markup.matchAll(/<([\w-]+)|(?<![\w-])(v-[\w-]+)/g)).some(([, tag, directive = ""]) =>
    tag
      ? pascalCase(tag) === pascalCase(name) && isComponentTag(tag)
      : camelCase(directive) === name,
  );

const HTML = `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption
  center cite code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map
  mark menu meta meter nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp
  script section select small source span strong style sub summary sup table tbody td textarea tfoot th thead time
  title tr track u ul var video wbr math`;
const SVG = `svg animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker
  mask metadata path pattern polygon polyline radialGradient rect set stop switch symbol text textPath tspan use view`;
const OF_VUE = "template slot component Component";
const NATIVE = new Set(`${HTML} ${SVG} ${OF_VUE}`.split(/\s+/));

/** Vue's own components, which render what they hold. */
export const isWrapperTag = (tag: string) =>
  /^(Transition|KeepAlive|Suspense)$/.test(pascalCase(tag));

export const isComponentTag = (tag: string) =>
  !NATIVE.has(tag) && !isWrapperTag(tag) && !/^(Teleport|TransitionGroup)$/.test(pascalCase(tag));
