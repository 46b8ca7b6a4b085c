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
    description: The address of a hosted playground. With it, problems and breaking changes get links.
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
    description: The path of a Markdown file, to post as a comment. It has every reason why the step failed, then the review, or the check if nothing was reviewed.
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
        status=0 release=
        touch "$work"/{notices.md,check.md,check.log,failing.md,failing.log,review.md,review.log,stderr}

        run() {
          local code=0
          $WIRETYPE "$@" "${source[@]}" 2> "$work/stderr" || code=$?
          cat "$work/stderr" >&2
          return "$code"
        }
        # Writes the reports NAME.md, NAME.json and NAME.log. Findings fail the step at its end, anything else at once.
        check() {
          local name=$work/$1 code=0
          run check "${flags[@]}" "${@:2}" --format github --report "markdown=$name.md" --report "json=$name.json" > "$name.log" || code=$?
          if [ "$code" -gt 1 ] || [ ! -s "$name.json" ]; then exit "$code"; fi
          if [ "$code" = 1 ]; then status=1; fi
          return "$code"
        }
        query() { node "$GITHUB_ACTION_PATH/action/query.js" "$1" "$work" "$BASE"; }
        # Takes a title and a message, for the top of the comment.
        notice() { printf '**%s.** %s\n\n' "$1" "$2" >> "$work/notices.md"; }
        # Adds its input to the last notice.
        quote() { { sed 's/^ */    /; s/ *$//' | cut -c -600; echo; } >> "$work/notices.md"; }
        # GitHub masks no secret in a comment, so this quotes Wiretype's own error and none of the server's log.
        reason() { sed -n 's/^error: //p' "$work/stderr" | quote; }
        # Takes a title, a message, and more words for the annotation alone.
        fail() {
          local level=warning
          if [ "$FAIL_ON" != never ]; then level=error status=1; fi
          echo "::$level title=$1::$2${3:+ $3}"
          notice "$1" "$2"
        }

        # However the step ends, there is a comment, or an earlier one would stay on the pull request.
        finish() {
          if [ -z "$release" ]; then
            FAIL_ON=error fail "Nothing was reviewed" "The step stopped on an error. The log has the details."
            reason
          fi
          cd "$work"
          # Without a review, the check takes its place.
          local comment=(notices.md check.md) summary=(comment.md) logs=(check.log)
          if [ -s review.md ]; then
            comment=(notices.md failing.md review.md) summary+=(check.md) logs+=(review.log)
            if [ -n "$BASE" ]; then logs=(review.log failing.log); fi
          fi
          # The check and the review may find the same problem.
          awk 'NF && !seen[$0]++' "${logs[@]}"
          cat "${comment[@]}" > comment.md
          awk 'FNR == 1 && NR > 1 { print "" } 1' "${summary[@]}" >> "$GITHUB_STEP_SUMMARY"
          printf 'release=%s\nreview=%s\n' "${release:-unknown}" "$work/comment.md" >> "$GITHUB_OUTPUT"
        }
        trap finish EXIT

        if ! check check; then
          notice "The check failed" "The server has problems at or above the level of \`fail-on\`. They count even if they are old, or a major release is allowed."
        fi
        unseen=$(query inside-unseen)
        if [ -n "$unseen" ]; then
          fail "Not checked from the inside" "$unseen Give a command that runs its source, such as \`npx tsx src/server.ts\`, or remove \`inside\`."
        fi
        if [ -z "$SNAPSHOT" ]; then
          release=unknown
          exit "$status"
        fi

        # The next pull request is reviewed against this file, so a stale one would hide what that removes.
        if stale=$(run snapshot --check --output "$SNAPSHOT"); then :
        elif [ $? = 1 ]; then
          fail "Stale snapshot" "The snapshot does not match the server." "The job's summary has the command that updates it."
          folder=$(git rev-parse --show-prefix 2> /dev/null || true)
          stale=${stale/    wiretype /"    ${folder:+cd $(printf %q "$folder"); }$WIRETYPE "}
          echo "$stale"
          quote <<< "$stale"
        else
          fail "Snapshot not checked" "The server's tools could not be listed, or the snapshot could not be read."
          reason
        fi

        against=$SNAPSHOT
        if [ -n "$BASE" ]; then
          if ! git cat-file -e "$BASE^{commit}" 2> /dev/null; then
            if ! git fetch --quiet --depth=1 origin "$BASE"; then
              echo "error: git could not fetch the base, \`$BASE\`." > "$work/stderr"
              exit 2
            fi
            BASE=$(git rev-parse FETCH_HEAD)
          fi
          # The pull request may move the snapshot, or its whole package.
          moved=$(git -c core.quotePath=false diff --no-relative --name-status -M20% "$BASE" |
            NOW=$(git -c core.quotePath=false ls-files --full-name -- "$SNAPSHOT") awk -F '\t' '/^R/ && $3 == ENVIRON["NOW"] { print $2 }')
          against="$(git rev-parse --short "$BASE"):${moved:-./$SNAPSHOT}"
          git cat-file -e "$against" 2> /dev/null || against=
        fi
        if [ -z "$against" ] || { [ -z "$BASE" ] && [ ! -e "$SNAPSHOT" ]; }; then
          notice "Not reviewed" "There is no earlier snapshot to compare with."
          echo "::warning title=Not reviewed::There is no earlier snapshot to compare with."
          release=unknown
          exit "$status"
        fi

        review=(--against "$against") review_fails=
        if [ "$ALLOW" = major ]; then review+=(--allow major); fi
        check review "${review[@]}" || review_fails=true
        # A break that is only a warning leaves the command's exit code at 0.
        breaks=$(query breaks)
        if [ "$breaks" = true ] && [ "$ALLOW" != major ]; then
          fail "Major release not allowed" "Undo what breaks callers. If you mean it, set \`allow: major\`, or add the label that sets it, if your workflow has one (\`breaking\` in Wiretype's example)."
        elif [ -n "$review_fails" ]; then
          notice "The review failed" "It has findings at or above the level of \`fail-on\`."
        fi

        # Of the check, the pull request gets only what fails the step. The job's summary has the rest.
        old_failures=$(query old-failures)
        if [ "$old_failures" = true ]; then
          check failing --quiet || true
          echo >> "$work/failing.md"
          # Each report fits in a comment of 65,536 characters, but both may not.
          if [ "$(cat "$work"/{notices,failing,review}.md | wc -c)" -gt 65536 ]; then
            : > "$work/failing.md"
            notice "Left out, to fit a GitHub comment" "The check's problems. They are in the job's summary."
          fi
        fi
        if [ -n "$BASE" ]; then query zod-annotations >> "$work/review.log"; fi
        release=$(query release)
        exit "$status"
