import { z } from "zod";

export interface Reply {
  /** 0 closes the connection with no answer. */
  readonly status: number;
  readonly body?: object;
  readonly headers?: Record<string, string>;
}

export const refusal = (status: number, message: string): Reply => ({
  status,
  body: { success: false, message },
});

export const faultReplies = {
  down: { status: 0 },
  failing: refusal(503, "Service unavailable"),
  rate_limiting: { ...refusal(429, "Too many requests"), headers: { "retry-after": "1" } },
  refusing: refusal(401, "Invalid signature"),
  unsuccessful: refusal(200, "The request could not be carried out"),
} satisfies Record<string, Reply>;

/** The body of `POST /control`. An empty one makes the backend healthy. */
export const controlSchema = z.strictObject({
  fault: z.enum(Object.keys(faultReplies) as (keyof typeof faultReplies)[]).optional(),
  /** How many calls succeed before the fault begins. */
  after: z.int().nonnegative().default(0),
  /** How many calls the fault lasts; without it, until the next `POST /control`. */
  times: z.int().positive().optional(),
  /** Makes every call this much slower. */
  delay_ms: z.int().nonnegative().default(0),
});

export type Control = z.output<typeof controlSchema>;

/** The faulty reply, if any, to the call that follows `earlierCalls` others. */
export function faultFor(control: Control, earlierCalls: number): Reply | undefined {
  const { fault, after, times = Infinity } = control;
  const applies = earlierCalls >= after && earlierCalls < after + times;
  return fault && applies ? faultReplies[fault] : undefined;
}
