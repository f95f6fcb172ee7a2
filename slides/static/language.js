// The slides speak JupyterLab's language. `make translations` writes words.json from the catalogs.

const SYSTEM_FONTS = ["PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans CJK SC Regular"];
let words = {};

export const say = (sentence) => words[sentence] ?? sentence;

// The file is fetched only by a browser that has none of the usual fonts. The launcher serves it.
function addChineseFont(staticUrl) {
  const file = window.courseFont ?? `${staticUrl}NotoSansCJK-Regular.ttc`;
  const sources = [...SYSTEM_FONTS.map((name) => `local("${name}")`), `url("${file}")`].join();
  document.fonts.add(new FontFace("Course Chinese", sources, { unicodeRange: "U+2E80-FFEF" }));
  const theme = getComputedStyle(document.documentElement);
  for (const use of ["content", "ui", "code"]) {
    const name = `--jp-${use}-font-family`;
    document.body.style.setProperty(name, `${theme.getPropertyValue(name)}, "Course Chinese"`);
  }
}

export async function follow(app, translator) {
  const language = translator.languageCode.slice(0, 2);
  if (language === "en") return;
  const staticUrl = `${app.serviceManager.serverSettings.baseUrl}static/`;
  if (language === "zh") app.restored.then(() => addChineseFont(staticUrl));
  const file = await fetch(new URL("words.json", import.meta.url), { cache: "no-cache" });
  words = (await file.json())[language] ?? {};
}
