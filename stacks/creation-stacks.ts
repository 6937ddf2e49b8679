/**
 * CDKTF formats a stack trace for each of a binding's nested blocks, used or not, which is a fifth
 * of a synth. A thrown error keeps its own, as that is formatted when it is first read.
 */
export function withoutCreationStacks<T>(create: () => T): T {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = () => "";
  try {
    return create();
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}
