import { join } from "node:path";
import { addEnvironments, loadProject } from "centrum";
import { App, TerraformStack, Testing } from "cdktf";

const app = new App();
addEnvironments(app, loadProject(join(__dirname, "..")));

for (const stack of app.node.children.filter(TerraformStack.isStack)) {
  test(stack.node.id, () => expect(Testing.synth(stack)).toMatchSnapshot());
}
