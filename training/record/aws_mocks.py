"""The life of a resource in AWS services, as moto mocks them within this process."""

import json
import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import cycle
from string import Template
from unittest.mock import patch

import boto3
import jmespath
from botocore.exceptions import ClientError
from moto import mock_aws
from moto.moto_api._internal import mock_random

from . import reserved, words
from .episode import Episode, Settings, Step, tool_call
from .shorten import first_sentence, prune, scalars

STEPS = 240
REGIONS = ["us-east-1", "us-east-2", "us-west-2", "eu-west-1", "eu-central-1", "ap-south-1", "ap-northeast-1"]


@dataclass(frozen=True)
class Resource:
    """Each call is an operation and its arguments as JSON, where `$id` is what `id_path` finds in the first reply."""

    service: str
    id_path: str
    create: str
    describe: str
    delete: str
    others: tuple[str, ...]


RESOURCES = [
    Resource(
        "ec2",
        "Vpc.VpcId",
        'create_vpc {"CidrBlock": "10.$number.0.0/16"}',
        'describe_vpcs {"VpcIds": ["$id"]}',
        'delete_vpc {"VpcId": "$id"}',
        ('create_subnet {"VpcId": "$id", "CidrBlock": "10.$number.1.0/24"}', 'create_route_table {"VpcId": "$id"}'),
    ),
    Resource(
        "ec2",
        "VolumeId",
        'create_volume {"Size": $number, "AvailabilityZone": "${region}a"}',
        'describe_volumes {"VolumeIds": ["$id"]}',
        'delete_volume {"VolumeId": "$id"}',
        ('create_snapshot {"VolumeId": "$id", "Description": "before we $chore"}',),
    ),
    Resource(
        "ec2",
        "GroupId",
        'create_security_group {"GroupName": "$name", "Description": "Access to $topic"}',
        'describe_security_groups {"GroupIds": ["$id"]}',
        'delete_security_group {"GroupId": "$id"}',
        (),
    ),
    Resource(
        "iam",
        "User.UserId",
        'create_user {"UserName": "$user"}',
        'get_user {"UserName": "$user"}',
        'delete_user {"UserName": "$user"}',
        ("list_users {}", 'create_user {"UserName": "$user"}', 'list_access_keys {"UserName": "$user"}'),
    ),
    Resource(
        "iam",
        "Group.GroupId",
        'create_group {"GroupName": "$topic-team"}',
        'get_group {"GroupName": "$topic-team"}',
        'delete_group {"GroupName": "$topic-team"}',
        ("list_groups {}", 'add_user_to_group {"GroupName": "$topic-team", "UserName": "$user"}'),
    ),
    Resource(
        "sqs",
        "QueueUrl",
        'create_queue {"QueueName": "$name"}',
        'get_queue_url {"QueueName": "$name"}',
        'delete_queue {"QueueUrl": "$id"}',
        ("list_queues {}", 'send_message {"QueueUrl": "$id", "MessageBody": "$chore"}'),
    ),
    Resource(
        "sns",
        "TopicArn",
        'create_topic {"Name": "$name"}',
        'publish {"TopicArn": "$id", "Message": "$chore"}',
        'delete_topic {"TopicArn": "$id"}',
        ("list_topics {}", 'subscribe {"TopicArn": "$id", "Protocol": "email", "Endpoint": "$user@example.com"}'),
    ),
    Resource(
        "secretsmanager",
        "ARN",
        'create_secret {"Name": "$stage/$topic", "SecretString": "$thing-$number"}',
        'get_secret_value {"SecretId": "$stage/$topic"}',
        'delete_secret {"SecretId": "$stage/$topic"}',
        ("list_secrets {}", 'put_secret_value {"SecretId": "$stage/$topic", "SecretString": "$user-$thing"}'),
    ),
    Resource(
        "ssm",
        "Version",
        'put_parameter {"Name": "/$stage/$topic", "Value": "$thing", "Type": "String"}',
        'get_parameter {"Name": "/$stage/$topic"}',
        'delete_parameter {"Name": "/$stage/$topic"}',
        (
            'put_parameter {"Name": "/$stage/$topic", "Value": "$number", "Type": "String", "Overwrite": true}',
            'put_parameter {"Name": "/$stage/$topic", "Value": "$number", "Type": "String"}',
        ),
    ),
    Resource(
        "kms",
        "KeyMetadata.KeyId",
        'create_key {"Description": "Key for $topic"}',
        'describe_key {"KeyId": "$id"}',
        'disable_key {"KeyId": "$id"}',
        ("list_keys {}", 'get_key_rotation_status {"KeyId": "$id"}'),
    ),
    Resource(
        "ecr",
        "repository.repositoryName",
        'create_repository {"repositoryName": "$name"}',
        'describe_repositories {"repositoryNames": ["$id"]}',
        'delete_repository {"repositoryName": "$id"}',
        ('list_images {"repositoryName": "$id"}', 'create_repository {"repositoryName": "$name"}'),
    ),
    Resource(
        "ecs",
        "cluster.clusterArn",
        'create_cluster {"clusterName": "$name"}',
        'describe_clusters {"clusters": ["$name"]}',
        'delete_cluster {"cluster": "$name"}',
        ("list_clusters {}",),
    ),
    Resource(
        "efs",
        "FileSystemId",
        'create_file_system {"CreationToken": "$name"}',
        'describe_file_systems {"FileSystemId": "$id"}',
        'delete_file_system {"FileSystemId": "$id"}',
        ('create_access_point {"FileSystemId": "$id", "ClientToken": "$thing"}',),
    ),
    Resource(
        "kinesis",
        "null",
        'create_stream {"StreamName": "$name", "ShardCount": 2}',
        'describe_stream_summary {"StreamName": "$name"}',
        'delete_stream {"StreamName": "$name"}',
        ("list_streams {}", 'put_record {"StreamName": "$name", "Data": "$chore", "PartitionKey": "$user"}'),
    ),
    Resource(
        "codecommit",
        "repositoryMetadata.repositoryId",
        'create_repository {"repositoryName": "$name", "repositoryDescription": "Code for $topic"}',
        'get_repository {"repositoryName": "$name"}',
        'delete_repository {"repositoryName": "$name"}',
        ('create_repository {"repositoryName": "$name"}',),
    ),
    Resource(
        "s3",
        "Location",
        'create_bucket {"Bucket": "$name", "CreateBucketConfiguration": {"LocationConstraint": "$region"}}',
        'list_objects_v2 {"Bucket": "$name"}',
        'delete_bucket {"Bucket": "$name"}',
        (
            'put_object {"Bucket": "$name", "Key": "$topic/$thing.txt", "Body": "$chore"}',
            'get_object_tagging {"Bucket": "$name", "Key": "$thing.csv"}',
            "list_buckets {}",
        ),
    ),
    Resource(
        "backup",
        "BackupVaultArn",
        'create_backup_vault {"BackupVaultName": "$name"}',
        "list_backup_vaults {}",
        'create_backup_vault {"BackupVaultName": "$name"}',
        (),
    ),
    Resource(
        "servicediscovery",
        "Service.Id",
        'create_service {"Name": "$name", "Description": "Finds $topic", "CreatorRequestId": "$thing-$number"}',
        'get_service {"Id": "$id"}',
        'delete_service {"Id": "$id"}',
        ("list_services {}",),
    ),
    Resource(
        "sesv2",
        "IdentityType",
        'create_email_identity {"EmailIdentity": "$user@example.org"}',
        'get_email_identity {"EmailIdentity": "$user@example.org"}',
        'delete_email_identity {"EmailIdentity": "$user@example.org"}',
        ("list_email_identities {}",),
    ),
    Resource(
        "athena",
        "NamedQueryId",
        'create_named_query {"Name": "$name", "Database": "$stage", "QueryString": "SELECT * FROM $topic"}',
        'get_named_query {"NamedQueryId": "$id"}',
        "list_named_queries {}",
        (),
    ),
]


def record(settings: Settings) -> Iterator[Episode]:
    rng = settings.rng
    environment = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull}
    environment |= {"AWS_EC2_METADATA_DISABLED": "true", "MOTO_EC2_LOAD_DEFAULT_AMIS": "false"}
    with patch.dict(os.environ, environment), mock_aws():
        session = boto3.Session(aws_access_key_id="testing", aws_secret_access_key="testing")
        for resource in cycle(RESOURCES):
            assert not resource.service.startswith(reserved.AWS_INITIALS)
            # A new account starts with no resources.
            os.environ["MOTO_ACCOUNT_ID"] = str(rng.randrange(10**11, 10**12))
            mock_random.seed(rng.random())
            yield play(resource, session, rng)


def play(resource: Resource, session: boto3.Session, rng: random.Random) -> Episode:
    topic, stage = rng.choice(words.TOPICS), rng.choice(words.STAGES)
    values = {
        "topic": topic,
        "stage": stage,
        "name": f"{topic}-{rng.choice([stage, *words.ROLES])}-{rng.randint(1, 99)}",
        "user": rng.choice(words.USERS),
        "thing": rng.choice(words.THINGS),
        "chore": rng.choice(words.CHORES),
        "number": str(rng.randint(4, 200)),
        "region": rng.choice(REGIONS[1:] if resource.service == "s3" else REGIONS),
    }
    client = session.client(resource.service, region_name=values["region"])
    now = words.moment(rng).strftime("%Y-%m-%dT%H:%M:%SZ")
    other = rng.sample(resource.others, min(1, len(resource.others)))
    endings = [[*other, resource.describe], [resource.describe, *other], [*other, resource.delete, resource.describe]]

    episode, seen = Episode(f"aws-{resource.service}"), []
    for template in [resource.create, *rng.choice(endings)]:
        name, _, text = Template(template).substitute(values).partition(" ")
        arguments, failed = json.loads(text), False
        try:
            response = getattr(client, name)(**arguments)
            del response["ResponseMetadata"]
        except ClientError as error:
            response, failed = {"Error": {key: error.response["Error"][key] for key in ("Code", "Message")}}, True
        reply = json.loads(json.dumps(response, default=lambda value: now if isinstance(value, datetime) else None))
        if not episode.steps:
            values["id"] = jmespath.search(resource.id_path, reply)
        seen += [values["id"], *scalars(arguments)]
        if reply and not failed:
            reply = prune(reply, filter(None, seen), rng)
        if reply is None:
            break
        operation = client.meta.service_model.operation_model(client.meta.method_to_api_mapping[name])
        summary = first_sentence(operation.documentation)
        opens_with_notice = summary.startswith(("This ", "End ")) or len(summary.split()) < 3
        episode.tools[name] = f"{name.replace('_', ' ').capitalize()}." if opens_with_notice else summary
        episode.steps.append(Step(tool_call(name, arguments), reply, failed, history_only=reply == {}))
    return episode
