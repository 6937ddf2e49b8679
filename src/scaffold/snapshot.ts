import { App, TerraformStack, Testing } from "cdktf";
import { addEnvironments } from "../../stacks";
import { loadProject } from "../project";

const HEADER = "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing";

/**
 * What Jest would store for `template/test/stacks.test.ts`. Jest writes no snapshot in CI, so a
 * project without one would fail its first run there.
 */
export function snapshotOf(root: string): string {
  const app = new App();
  addEnvironments(app, loadProject(root));
  const entries = app.node.children.filter(TerraformStack.isStack).map((stack) => {
    const escaped = Testing.synth(stack).replace(/`|\\|\$\{/g, "\\$&");
    return `exports[\`${stack.node.id} 1\`] = \`\n"${escaped}"\n\`;\n`;
  });
  return [`${HEADER}\n`, ...entries.sort()].join("\n");
}
