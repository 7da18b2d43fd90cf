import { render } from "preact";
import { App } from "./shell/App";
import { onShortcut } from "./shell/shortcuts";
import { start } from "./state/app";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/views.css";
import "./styles/panels.css";
import "./styles/review.css";

render(<App />, document.body);
addEventListener("keydown", onShortcut);
// A file dropped beside the drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
void start();
