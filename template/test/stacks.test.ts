import { join } from "node:path";
import { loadProject, readableStacks } from "centrum";

for (const [name, text] of readableStacks(loadProject(join(__dirname, "..")))) {
  test(name, () => expect(text).toMatchSnapshot());
}
