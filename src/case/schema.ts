import * as z from "zod/mini";
import { type ClientId, clientIdProblem, type StageId } from "../engine/clients/ids.ts";
import { CONVERTER_IDS } from "../engine/hosts/converters/ids.ts";

/** A point in the pipeline. The id of a client's stage means the schema after that stage. */
type SchemaStage = "source" | "published" | "model" | StageId;

export type VersionedCase = z.infer<ReturnType<typeof caseSchema>>;

/**
 * A function, not a constant, so that a bundle that only writes cases does not include zod.
 * Members that this version does not know are dropped, so a later one may add some within the same format.
 */
export function caseSchema() {
  const text = z.string();
  const count = z.int().check(z.gte(0));
  // Which way data goes: `input` is a call's arguments, and `output` is its result.
  const direction = z.enum(["input", "output"]);
  const code = z.partial(z.object({ own: text, "own-b": text, "own-zod": text, "own-server": text }));
  const converter = z.enum([...CONVERTER_IDS, ...z.keyof(code).options]);
  const client = z.custom<ClientId>((id) => typeof id === "string" && !clientIdProblem(id));
  // A stage that the client does not have is shown as the model.
  const stage = z.custom<SchemaStage>((id) => typeof id === "string");
  const finding = { rule: text, pointer: text };
  // `earlier`: an older release of the open catalog. `published`: the `tools/list` captured from its server.
  const relation = z.enum(["earlier", "published"]);

  const state = z.object({
    catalog: text,
    catalogName: text,
    /** The call typed for each tool. A tool without one shows its first sample. */
    payloads: z.array(z.object({ tool: text, text })),
    /** The same for results: the text of a `CallToolResult`. */
    results: z.array(z.object({ tool: text, text })),
    /** A sample with no direction is a call. */
    samples: z.array(
      z.object({ tool: text, direction: z.optional(z.literal("output")), name: text, payload: text }),
    ),
    /** Schemas that were edited in place, until they are valid and have been written into `catalog`. */
    typedSchemas: z.array(z.object({ tool: text, occurrence: z.int(), direction, text })),
    /** An error message that the catalog is searched for. */
    error: text,
    /** What a review compares the case with. */
    review: z.nullable(
      z.union([
        z.object({ kind: z.literal("converter"), converter }),
        z.object({ kind: z.literal("catalog"), catalog: text, name: text, relation }),
      ]),
    ),
    code,

    /** Null selects the first tool. */
    tool: z.nullable(text),
    /** Which of the tools with that name, counting from 0. */
    occurrence: count,
    direction,
    /** A sample or example call that is shown instead of the typed call or result. The typed text is kept. */
    shownCall: z.nullable(text),
    /** The finding whose example is on screen. The other problems of the tool and the catalog are set aside. */
    shownFinding: z.nullable(z.object(finding)),
    /** The location that is selected when a link opens. Null lets the verdict choose. */
    shownPointer: z.nullable(text),
    /** The call goes through all clients. */
    showsAll: z.boolean(),
    /** The row that is open in the review. Its message only tells apart rows that are otherwise the same. */
    reviewRow: z.nullable(
      z.object({ ...finding, tool: text, schema: direction, client: z.nullable(client), message: text }),
    ),
    converter,
    sdk: z.literal([1, 2]),
    /** The version that pasted code gets when it imports plain `zod`. */
    zod: z.literal([3, 4]),
    /** The catalog came from a server that was checked with `--inside`, but a case does not hold its zod schemas. */
    wasObserved: z.boolean(),
    /** The catalog is or was a log, so any call, result or sample may hold recorded values. */
    wasRecorded: z.boolean(),
    /** How many tools of the sender's catalog a link left out. */
    omittedTools: count,
    /** The sender had a log, of which a link holds only the tool list. */
    omittedLog: z.boolean(),
    danglingRefs: z.enum(["error", "any"]),
    oneOf: z.enum(["exact", "any"]),
    /** The client that is used to simulate a call and to show what the model sees. */
    client,
    /** The clients that findings are made for. */
    clients: z.array(client),
    serverName: text,
    view: z.enum(["summary", "overview", "explain", "schema", "tree", "code", "review", "catalog", "own"]),
    /** The two stages whose schemas are compared. The second is the selected node. Null picks a default. */
    stages: z.nullable(z.tuple([stage, stage])),
  });
  // A client has no version if only one is modelled, and in a case of Wiretype 0.1.
  const versions = z.object({ wiretype: text, zod: text, sdk: text, client: z.optional(text) });
  return z.object({ versions, state });
}
