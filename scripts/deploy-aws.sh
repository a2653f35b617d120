#!/usr/bin/env bash
# Builds the function, creates or updates the stack in template.yaml, and prints its address.
# Usage: [STACK=playoff] scripts/deploy-aws.sh [Parameter=value ...]
# The AWS CLI's own settings choose the account and the region. A parameter left out keeps its last value.
set -euo pipefail
cd "$(dirname "$0")/.."
stack=${STACK:-playoff}

command -v aws >/dev/null || { echo "Deploying needs the AWS CLI: https://aws.amazon.com/cli/" >&2; exit 1; }
region=${AWS_REGION:-${AWS_DEFAULT_REGION:-$(aws configure get region || true)}}
[[ $region ]] || { echo "Choose a region: set AWS_REGION, or run 'aws configure'." >&2; exit 1; }
export AWS_REGION=$region AWS_DEFAULT_REGION=$region AWS_PAGER=
account=$(aws sts get-caller-identity --query Account --output text)

CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go build -tags lambda.norpc -trimpath -ldflags='-s -w' \
  -o bin/lambda/bootstrap ./functions/lambda

bucket=playoff-code-$account-$region
aws s3api head-bucket --bucket "$bucket" --expected-bucket-owner "$account" &>/dev/null || aws s3 mb "s3://$bucket"
aws cloudformation package --template-file template.yaml --s3-bucket "$bucket" --s3-prefix "$stack" \
  --output-template-file bin/packaged.yaml >/dev/null

deploy() {
  aws cloudformation deploy --template-file bin/packaged.yaml --stack-name "$stack" --capabilities CAPABILITY_IAM \
    --no-fail-on-empty-changeset ${1+--parameter-overrides "$@"}
}
describe() { aws cloudformation describe-stacks --stack-name "$stack" --query "Stacks[0].$1" --output text; }
output() { describe "Outputs[?OutputKey=='$1'].OutputValue"; }
parameter() { describe "Parameters[?ParameterKey=='$1'].ParameterValue"; }

deploy "$@"
# The distribution's name exists only after the first deployment, and the functions need it for link previews.
domain=$(output DistributionDomain)
[[ $(parameter DistributionDomain) == "$domain" ]] || deploy "DistributionDomain=$domain"

echo
echo "Playoff is running at $(output Address)"
echo "Its admin key: aws secretsmanager get-secret-value --region $region --secret-id $(output AdminKeySecret) --query SecretString --output text"
[[ $(parameter ShopConcurrency) != 0 ]] ||
  echo "Checkout shares its Lambda concurrency with players. Before a rush, set ShopConcurrency: see docs/operators/spike.md."
