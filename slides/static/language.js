// The slides speak JupyterLab's language. `make translations` writes words.json from the catalogs.

const SYSTEM_FONTS = ["PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans CJK SC Regular"];
let words = {};

export const say = (sentence) => words[sentence] ?? sentence;

// The file is fetched only by a browser that has none of the usual fonts. The launcher serves it.
function addChineseFont(staticUrl) {
  const file = window.courseFont ?? `${staticUrl}NotoSansCJK-Regular.ttc`;
  const sources = [...SYSTEM_FONTS.map((name) => `local("${name}")`), `url("${file}")`].join();
  const theme = getComputedStyle(document.documentElement);
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `100px ${theme.getPropertyValue("--jp-code-font-family")}`;
  for (const use of ["content", "ui", "code"]) {
    // Printed columns line up only if a Chinese letter is exactly as wide as two others.
    const sizeAdjust = `${use === "code" ? pen.measureText("00").width : 100}%`;
    const [family, name] = [`Course Chinese ${use}`, `--jp-${use}-font-family`];
    document.fonts.add(new FontFace(family, sources, { unicodeRange: "U+2E80-FFEF", sizeAdjust }));
    document.body.style.setProperty(name, `${theme.getPropertyValue(name)}, "${family}"`);
  }
  document.body.style.textSpacingTrim = "space-all";
}

export async function follow(app, translator) {
  const language = translator.languageCode.slice(0, 2);
  if (language === "en") return;
  const staticUrl = `${app.serviceManager.serverSettings.baseUrl}static/`;
  if (language === "zh") app.restored.then(() => addChineseFont(staticUrl));
  const file = await fetch(new URL("words.json", import.meta.url), { cache: "no-cache" });
  words = (await file.json())[language] ?? {};
}
