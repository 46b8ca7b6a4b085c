import type { ReactNode } from "react";
import { useNarrow } from "../widgets/useNarrow.ts";
import { OneColumnDiff } from "./OneColumnDiff.tsx";
import { TwoColumnDiff } from "./TwoColumnDiff.tsx";
import type { DiffProps } from "./types.ts";

export default function MonacoDiff(props: DiffProps): ReactNode {
  return useNarrow() ? <OneColumnDiff {...props} /> : <TwoColumnDiff {...props} />;
}
