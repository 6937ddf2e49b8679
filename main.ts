import { App } from "cdktf";
import { exitOnUserError } from "./src/exit";
import { loadProject } from "./src/project";
import { addEnvironments } from "./stacks";

exitOnUserError();
const app = new App();
addEnvironments(app, loadProject(__dirname));
app.synth();
