import { render } from "preact";
import "./styles/index.css";

render(<h1>Evenkeel</h1>, document.body);
