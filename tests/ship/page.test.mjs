// The page around a game. These run as one, to share an export and a browser.
import "./page/display.mjs";
import "./page/phones.mjs";
import "./page/embedding.mjs";
import "./page/devices.mjs";
import "./page/language.mjs";
import "./page/loading.mjs";
