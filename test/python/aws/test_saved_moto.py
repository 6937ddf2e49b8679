import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError

import centrum_sandbox

POLICY = (
    '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow",'
    ' "Principal": {"Service": "firehose.amazonaws.com"}, "Action": "sts:AssumeRole"}]}'
)


class Server:
    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def start(self):
        options = ["--port", str(self.port), "--folder", self.folder]
        env = {**os.environ, "PYTHONPATH": str(Path(centrum_sandbox.__file__).parents[1])}
        command = [sys.executable, "-m", "centrum_sandbox.aws", *options]
        self.process = subprocess.Popen(command, env=env)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        pytest.fail("moto did not start")

    def client(self, service):
        return boto3.client(
            service,
            endpoint_url=f"http://127.0.0.1:{self.port}",
            region_name="eu-central-1",
            aws_access_key_id="sandbox",
            aws_secret_access_key="sandbox",
            config=Config(retries={"max_attempts": 0}),
        )


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.start()
    yield server
    server.process.kill()
    server.process.wait()


def records_in(kinesis):
    iterator = kinesis.get_shard_iterator(
        StreamName="stream", ShardId="shardId-000000000000", ShardIteratorType="TRIM_HORIZON"
    )
    return kinesis.get_records(ShardIterator=iterator["ShardIterator"])["Records"]


def test_every_service_that_the_stacks_use_outlives_a_restart(server):
    s3, kinesis, kms, iam = map(server.client, ["s3", "kinesis", "kms", "iam"])
    sns, cloudwatch, logs = map(server.client, ["sns", "cloudwatch", "logs"])
    firehose, iot = map(server.client, ["firehose", "iot"])
    s3.create_bucket(
        Bucket="files", CreateBucketConfiguration={"LocationConstraint": "eu-central-1"}
    )
    s3.put_bucket_versioning(Bucket="files", VersioningConfiguration={"Status": "Enabled"})
    first = s3.put_object(Bucket="files", Key="a", Body=b"one")["VersionId"]
    s3.put_object(Bucket="files", Key="a", Body=b"two")
    kinesis.create_stream(StreamName="stream", ShardCount=1)
    kinesis.put_record(StreamName="stream", Data=b"\xff", PartitionKey="k")
    before = records_in(kinesis)
    key = kms.create_key()["KeyMetadata"]["KeyId"]
    sealed = kms.encrypt(KeyId=key, Plaintext=b"plain")["CiphertextBlob"]
    role = iam.create_role(RoleName="role", AssumeRolePolicyDocument=POLICY)["Role"]
    topic = sns.create_topic(Name="topic")["TopicArn"]
    logs.create_log_group(logGroupName="group")
    cloudwatch.put_metric_alarm(
        AlarmName="alarm", EvaluationPeriods=1, ComparisonOperator="GreaterThanThreshold"
    )
    firehose.create_delivery_stream(
        DeliveryStreamName="archive",
        ExtendedS3DestinationConfiguration={
            "RoleARN": role["Arn"],
            "BucketARN": "arn:aws:s3:::files",
        },
    )
    iot.create_topic_rule(ruleName="rule", topicRulePayload={"sql": "SELECT 1", "actions": []})

    server.process.terminate()
    assert server.process.wait() == 0
    server.start()

    assert s3.get_object(Bucket="files", Key="a")["Body"].read() == b"two"
    assert s3.get_object(Bucket="files", Key="a", VersionId=first)["Body"].read() == b"one"
    kinesis.put_record(StreamName="stream", Data=b"later", PartitionKey="k")
    kept, later = records_in(kinesis)
    assert [kept] == before
    assert int(later["SequenceNumber"]) > int(kept["SequenceNumber"])
    assert kms.decrypt(CiphertextBlob=sealed)["Plaintext"] == b"plain"
    assert iam.get_role(RoleName="role")["Role"]["RoleId"] == role["RoleId"]
    assert sns.list_topics()["Topics"] == [{"TopicArn": topic}]
    assert logs.describe_log_groups()["logGroups"][0]["logGroupName"] == "group"
    assert cloudwatch.describe_alarms()["MetricAlarms"][0]["AlarmName"] == "alarm"
    assert firehose.list_delivery_streams()["DeliveryStreamNames"] == ["archive"]
    assert iot.get_topic_rule(ruleName="rule")["rule"]["sql"] == "SELECT 1"


def test_what_was_saved_outlives_a_crash(server):
    kinesis = server.client("kinesis")
    kinesis.create_stream(StreamName="stream", ShardCount=1)
    while not (server.folder / "moto.pickle").exists():
        assert server.process.poll() is None
        time.sleep(0.1)
    server.process.kill()
    server.process.wait()
    server.start()
    assert kinesis.list_streams()["StreamNames"] == ["stream"]


def test_a_bucket_that_demands_tls_can_be_used_and_a_plain_denial_holds(server):
    s3 = server.client("s3")
    s3.create_bucket(Bucket="b-1", CreateBucketConfiguration={"LocationConstraint": "eu-central-1"})
    deny = {"Effect": "Deny", "Principal": "*", "Action": "s3:*"}
    without_tls = {"Bool": {"aws:SecureTransport": "false"}}
    statements = [
        {**deny, "Resource": "arn:aws:s3:::b-1/*", "Condition": without_tls},
        {**deny, "Resource": "arn:aws:s3:::b-1/closed/*"},
    ]
    s3.put_bucket_policy(Bucket="b-1", Policy=json.dumps({"Statement": statements}))
    s3.put_object(Bucket="b-1", Key="open", Body=b"x")
    assert s3.get_object(Bucket="b-1", Key="open")["Body"].read() == b"x"
    with pytest.raises(ClientError, match="403"):
        s3.put_object(Bucket="b-1", Key="closed/a", Body=b"x")


def test_a_bucket_keeps_the_tags_that_it_was_created_with(server):
    s3 = server.client("s3")
    tags = [{"Key": "Team", "Value": "R&D"}]
    configuration = {"LocationConstraint": "eu-central-1", "Tags": tags}
    s3.create_bucket(Bucket="tagged", CreateBucketConfiguration=configuration)
    assert s3.get_bucket_tagging(Bucket="tagged")["TagSet"] == tags
