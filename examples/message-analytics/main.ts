import { App } from "cdktf";
import { addEnvironments, exitOnUserError, loadProject } from "centrum";

exitOnUserError();
const app = new App();
addEnvironments(app, loadProject(__dirname));
app.synth();
