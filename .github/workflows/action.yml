name: Try the action

on:
  pull_request:

permissions:
  contents: read

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - id: wiretype
        uses: ./
        with:
          wiretype: node dist/node/cli.js
          catalog: public/examples/document-editor.json
          snapshot: public/examples/document-editor.json
          fail-on: never
      - run: echo "The release is $RELEASE."
        env:
          RELEASE: ${{ steps.wiretype.outputs.release }}
