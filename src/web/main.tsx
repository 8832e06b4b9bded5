import { render } from "preact";
import { App } from "./shell/App";
import { keepFocusOnThePage } from "./shell/focus";
import "./styles/index.css";

keepFocusOnThePage();
render(<App />, document.body);
