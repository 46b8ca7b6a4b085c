import { Component, type ReactNode } from "react";
import { messageOf } from "../../engine/errors.ts";
import { downloadCase } from "../share/download.ts";
import { caseOf } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { Empty } from "../widgets/feedback.tsx";
import { forgetFailedLoads } from "./lazy.tsx";

/** Keeps an error in one pane, such as a script that did not load, from blanking the page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override componentDidCatch(): void {
    forgetFailedLoads();
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Empty tone="error" title="This part of the page failed" error={this.state.failure}>
        <div className="actions">
          <Button large label="Try again" onClick={() => this.setState({ failure: undefined })} />
          <Button large label="Reload" onClick={() => location.reload()} />
          <Button large label="Download your work" onClick={() => downloadCase(caseOf())} />
        </div>
      </Empty>
    );
  }
}
