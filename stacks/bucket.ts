import { S3Bucket } from "@cdktf/provider-aws/lib/s3-bucket";
import { S3BucketLifecycleConfiguration } from "@cdktf/provider-aws/lib/s3-bucket-lifecycle-configuration";
import { S3BucketPolicy } from "@cdktf/provider-aws/lib/s3-bucket-policy";
import { S3BucketPublicAccessBlock } from "@cdktf/provider-aws/lib/s3-bucket-public-access-block";
import { S3BucketServerSideEncryptionConfigurationA } from "@cdktf/provider-aws/lib/s3-bucket-server-side-encryption-configuration";
import { S3BucketVersioningA } from "@cdktf/provider-aws/lib/s3-bucket-versioning";
import { policyOf } from "./iam";
import type { PlatformStack } from "./platform-stack";

export interface BucketProps {
  readonly name: string;
  /** How long an object's earlier version can be restored. */
  readonly oldVersionDays: number;
  /** Set no policy, lifecycle rule or encryption, each of which would replace the bucket's own. */
  readonly keepRules?: boolean;
}

/** Private, encrypted and versioned. Nothing moves to cold storage, where a rebuild could not read it. */
export function addBucket(stack: PlatformStack, id: string, props: BucketProps): S3Bucket {
  const created = stack.keep(S3Bucket, id, {
    bucket: props.name,
    forceDestroy: stack.config.disposable,
  });
  const { bucket } = created;
  const blocked = stack.add(S3BucketPublicAccessBlock, id, {
    bucket,
    blockPublicAcls: true,
    blockPublicPolicy: true,
    ignorePublicAcls: true,
    restrictPublicBuckets: true,
  });
  const versioned = stack.add(S3BucketVersioningA, id, {
    bucket,
    versioningConfiguration: { status: "Enabled" },
  });
  if (props.keepRules) return created;

  stack.add(S3BucketServerSideEncryptionConfigurationA, id, {
    bucket,
    rule: [{ applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } }],
  });
  stack.add(S3BucketLifecycleConfiguration, id, {
    bucket,
    rule: [
      {
        id: "tidy",
        status: "Enabled",
        filter: [{ prefix: "" }],
        noncurrentVersionExpiration: [{ noncurrentDays: props.oldVersionDays }],
        abortIncompleteMultipartUpload: [{ daysAfterInitiation: 7 }],
      },
    ],
    dependsOn: [versioned],
  });
  const arn = `arn:aws:s3:::${props.name}`;
  stack.add(S3BucketPolicy, id, {
    bucket,
    policy: policyOf([
      {
        Effect: "Deny",
        Principal: "*",
        Action: "s3:*",
        Resource: [arn, `${arn}/*`],
        Condition: { Bool: { "aws:SecureTransport": "false" } },
      },
    ]),
    // S3 refuses two changes to a bucket's access at once.
    dependsOn: [blocked],
  });
  return created;
}
