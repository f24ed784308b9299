/** Well-known distributions whose modules do not follow from their names. */
const KNOWN = new Map(
  Object.entries({
    "apache-airflow": "airflow",
    attrs: "attr attrs",
    beautifulsoup4: "bs4",
    biopython: "Bio",
    "django-cors-headers": "corsheaders",
    "django-filter": "django_filters",
    djangorestframework: "rest_framework",
    "djangorestframework-simplejwt": "rest_framework_simplejwt",
    dnspython: "dns",
    fpdf2: "fpdf",
    gitpython: "git",
    "google-api-python-client": "googleapiclient",
    grpcio: "grpc",
    ipython: "IPython",
    "mysql-connector-python": "mysql.connector",
    mysqlclient: "MySQLdb",
    "opencv-contrib-python": "cv2",
    "opencv-python": "cv2",
    "pdfminer-six": "pdfminer",
    pillow: "PIL",
    protobuf: "google.protobuf",
    pycryptodome: "Crypto",
    pycryptodomex: "Cryptodome",
    pygithub: "github",
    pyjwt: "jwt",
    pymongo: "pymongo bson gridfs",
    pymupdf: "fitz pymupdf",
    pynacl: "nacl",
    pyopenssl: "OpenSSL",
    pypdf2: "PyPDF2",
    pyqt5: "PyQt5",
    pyqt6: "PyQt6",
    pyserial: "serial",
    pyside6: "PySide6",
    pysocks: "socks",
    pyusb: "usb",
    pyyaml: "yaml",
    pyzmq: "zmq",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
    "websocket-client": "websocket",
  }),
);

/** Modules of the standard library that a backport has, or that a guess below could arrive at. */
export const STANDARD = new Set(
  `argparse ast asyncio calendar collections configparser contextvars copy csv dataclasses datetime
  decimal email enum faulthandler functools graphlib hashlib hmac html http importlib inspect ipaddress
  json locale logging math multiprocessing pathlib platform profile queue random re secrets select
  signal socket sqlite3 ssl statistics string subprocess test time timeit token trace types typing
  unittest urllib uuid warnings wsgiref xml zoneinfo`.split(/\s+/),
);

/** Installers bring these, whether or not a project asks. */
const ALWAYS_THERE = /^(pip|setuptools|wheel)$/;

/** The modules that a distribution is likely to have, by its normalized name. */
export function importNames(distribution: string): string[] {
  if (ALWAYS_THERE.test(distribution)) return [];
  const name = distribution.replace(/-(binary|headless|cpu|gpu)$/, "");
  const bare = name.replace(/^(python3?|django)-|-(python|py)$/, "");
  const guesses = KNOWN.get(name)?.split(" ") ?? [
    name.replaceAll("-", "_"),
    bare.replaceAll("-", "_"),
    // A package in a shared namespace, such as `google.cloud.storage`.
    ...(/^(google|azure|ruamel|zope|jaraco|backports)-/.test(name)
      ? [name.replaceAll("-", ".")]
      : []),
  ];
  return [...new Set(guesses)].filter((module) => !STANDARD.has(module));
}
