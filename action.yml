name: Wiretype
description: Checks an MCP server's tools for each client, reviews them against their snapshot, and annotates the pull request.

inputs:
  command:
    description: The command that starts a stdio server, as a shell would take it. Give this, `catalog` or `url`, or name the source in wiretype.config.json.
  inside:
    description: With `true`, a Node server is checked with its own zod schemas, and annotations stand at its lines. The step fails if they cannot be seen.
  catalog:
    description: A catalog file.
  url:
    description: A running Streamable HTTP server.
  snapshot:
    description: The committed output of `wiretype snapshot`. The step fails if it is out of date. Without it there is no review.
  base:
    description: The git revision whose snapshot counts as the release before. Outside a pull request, the checked-out file does.
    default: ${{ github.event.pull_request.base.sha }}
  clients:
    description: Client ids, each as `ID` or `ID@VERSION`, with commas between them; or `all`.
  fail-on:
    description: The severity that fails the step, `error`, `warning`, `info` or `never`.
  allow:
    description: With `major`, changes that break callers are listed and do not fail the step. Without it, any major release does. Set it from a label.
  playground:
    description: The address of a hosted playground. With it, each finding gets a link.
  working-directory:
    description: Where the commands run.
    default: .
  wiretype:
    description: The command that runs Wiretype. By default it is the project's own dependency.
    default: node_modules/.bin/wiretype

outputs:
  release:
    description: What the review calls for, `major`, `minor`, `patch`, `none` or `unknown`.
    value: ${{ steps.wiretype.outputs.release }}
  review:
    description: The path of the review in Markdown, to post as a comment. If the step stops on an error, it says that nothing was reviewed.
    value: ${{ steps.wiretype.outputs.review }}

runs:
  using: composite
  steps:
    - id: wiretype
      name: Check and review
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script only as variables, so that no value can become part of it.
      env:
        WIRETYPE: ${{ inputs.wiretype }}
        SERVER_COMMAND: ${{ inputs.command }}
        INSIDE: ${{ inputs.inside }}
        CATALOG: ${{ inputs.catalog }}
        SERVER_URL: ${{ inputs.url }}
        SNAPSHOT: ${{ inputs.snapshot }}
        BASE: ${{ inputs.base }}
        CLIENTS: ${{ inputs.clients }}
        FAIL_ON: ${{ inputs.fail-on }}
        ALLOW: ${{ inputs.allow }}
        PLAYGROUND: ${{ inputs.playground }}
      run: |
        flags=(${CLIENTS:+--client "$CLIENTS"} ${FAIL_ON:+--fail-on "$FAIL_ON"} ${PLAYGROUND:+--base "$PLAYGROUND"})
        if [ "$INSIDE" = true ]; then flags+=(--inside); fi
        source=(${CATALOG:+"$CATALOG"} ${SERVER_URL:+--url "$SERVER_URL"})
        if [ -n "$SERVER_COMMAND" ]; then source+=(-- bash -c "$SERVER_COMMAND"); fi
        work=$(mktemp -d "$RUNNER_TEMP/wiretype.XXXXXX")
        comment=$work/comment.md status=0 release=
        touch "$comment" "$work/stderr"

        run() {
          local code=0
          $WIRETYPE "$@" "${source[@]}" 2> "$work/stderr" || code=$?
          cat "$work/stderr" >&2
          return "$code"
        }
        # GitHub masks no secret in a comment, so this quotes Wiretype's own error and none of the server's log.
        reason() { sed -n 's/^error: /    /p' "$work/stderr" | cut -c -600; }
        # Takes a title and a message, for an annotation and the comment.
        fail() {
          local level=warning
          if [ "$FAIL_ON" != never ]; then level=error status=1; fi
          echo "::$level title=$1::$2"
          printf '**%s.** %s\n\n' "$1" "$2" >> "$comment"
        }
        # However the step ends, there is a review, or an earlier comment would stay on the pull request.
        finish() {
          if [ -z "$release" ]; then
            FAIL_ON=error fail "Nothing was reviewed" "The step stopped on an error. The log has the details."
            reason >> "$comment"
          fi
          cat "$comment" >> "$GITHUB_STEP_SUMMARY"
          printf 'release=%s\nreview=%s\n' "${release:-unknown}" "$comment" >> "$GITHUB_OUTPUT"
        }
        trap finish EXIT
        # Findings fail the step at its end. Anything else ends it at once.
        check() {
          run check "${flags[@]}" --format github --report "markdown=$work/report.md" --report "json=$work/report.json" "$@" && return
          status=$?
          if [ "$status" != 1 ]; then exit "$status"; fi
        }
        query() { node -p "const report = require(process.argv[1]); $1" "$work/report.json"; }

        check
        { cat "$work/report.md"; echo; } >> "$GITHUB_STEP_SUMMARY"
        unseen=$(query 'report.insideUnseen ?? ""')
        rm "$work"/report.*
        if [ -n "$unseen" ]; then
          fail "Not checked from the inside" "$unseen Give a command that runs its source, such as \`npx tsx src/server.ts\`, or remove \`inside\`."
        fi
        if [ -z "$SNAPSHOT" ]; then
          trap - EXIT
          cat "$comment" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
        fi

        # The next pull request is reviewed against this file, so a stale one would hide what that removes.
        if stale=$(run snapshot --check --output "$SNAPSHOT"); then :
        elif [ $? = 1 ]; then
          fail "Stale snapshot" "The snapshot does not match the server. The log has the command that updates it."
          folder=$(git rev-parse --show-prefix 2> /dev/null || true)
          stale=${stale/    wiretype /"    ${folder:+cd $(printf %q "$folder"); }$WIRETYPE "}
          { sed 's/^ */    /' <<< "$stale" | cut -c -600; echo; } | tee -a "$comment"
        else
          fail "Snapshot not checked" "The server's tools could not be listed, or the snapshot could not be read."
          { reason; echo; } >> "$comment"
        fi

        against=$SNAPSHOT
        if [ -n "$BASE" ]; then
          if ! git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            git fetch --quiet --depth=1 origin "$BASE"
            BASE=$(git rev-parse FETCH_HEAD)
          fi
          # The pull request may move the snapshot, or its whole package.
          moved=$(git -c core.quotePath=false diff --no-relative --name-status -M20% "$BASE" |
            NOW=$(git -c core.quotePath=false ls-files --full-name -- "$SNAPSHOT") awk -F '\t' '/^R/ && $3 == ENVIRON["NOW"] { print $2 }')
          against="$(git rev-parse --short "$BASE"):${moved:-./$SNAPSHOT}"
          git cat-file -e "$against" 2> /dev/null || against=
        fi
        if [ -z "$against" ] || { [ -z "$BASE" ] && [ ! -e "$SNAPSHOT" ]; }; then
          echo "**Not reviewed:** there is no earlier snapshot to compare with." >> "$comment"
          echo "::warning title=Not reviewed::There is no earlier snapshot to compare with."
          release=unknown
        else
          review=(--against "$against")
          if [ "$ALLOW" = major ]; then review+=(--allow major); fi
          check "${review[@]}"
          # A break that is only a warning leaves the command's exit code at 0.
          breaks=$(query 'report.findings.some((each) => each.breaksCallers && each.severity !== "info")')
          if [ "$breaks" = true ] && [ "$ALLOW" != major ]; then
            fail "Major release not allowed" "Undo what breaks callers, or set \`allow: major\` if you mean it."
          fi
          cat "$work/report.md" >> "$comment"
          release=$(query 'report.review.release ?? "none"')
        fi
        exit "$status"
