import type { Construct } from "constructs";
import { namesOf } from "../../src/config/names";
import { addBucket } from "../bucket";
import { PlatformStack, type PlatformStackProps } from "../platform-stack";
import { addCiRoles } from "./ci-roles";

/**
 * `state-<env>`: the bucket of every stack's state, its own included, and CI's roles. `bootstrap`
 * makes the bare bucket first and this stack imports it, so no state ever has to move.
 */
export class StateStack extends PlatformStack {
  constructor(scope: Construct, { platform }: PlatformStackProps) {
    const { stateBucket } = namesOf(platform.environment);
    const imports = { "aws_s3_bucket.state": stateBucket };
    super(scope, "state", { platform, imports });
    addBucket(this, "state", { name: stateBucket, oldVersionDays: 365 });
    this.output("state_bucket", stateBucket, "The bucket of Terraform's state and locks.");
    if (this.config.github_repository) addCiRoles(this, this.config.github_repository);
  }
}
