import { IconBinaryTree } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { PremiseView, RuleView } from "../../shared/contract/rules.ts";
import { counted, formatShare } from "../../shared/wording.ts";
import { CommandButton, CommandButtons } from "../commands/command-button.tsx";
import { perform } from "../commands/run.ts";
import { queries } from "../core/client.ts";
import { JobProgress } from "../parts/job-progress.tsx";
import { Awaited, ButtonBar, Column, Empty, ListButton, StatusRow } from "../parts/layout.tsx";
import { HeldList } from "../parts/paged-list.tsx";
import { Clause } from "./clause.tsx";
import { INDUCING } from "./commands.tsx";
import { RuleDetails } from "./rule-details.tsx";
import { WEIGHING } from "./rule-form.tsx";
import classes from "./rules.module.css";
import { premiseAmong, useRules, viewAmong } from "./rules.ts";

export function ReviewTab(): ReactNode {
  const premises = useQuery(queries.rules.premises.queryOptions());
  return (
    <Column>
      <JobProgress title={INDUCING} />
      <JobProgress title={WEIGHING} />
      <Awaited query={premises}>
        {(all) =>
          all.length > 0 ? (
            <Columns premises={all} />
          ) : (
            <Empty
              icon={<IconBinaryTree />}
              title="No rules yet"
              description="Give a premise, such as “[X] is the founder of [Y]”, and the language model proposes what follows from it. Rules do nothing until you approve them."
            >
              <div className={classes.actions}>
                <CommandButton command="induce-rules" variant="filled" />
                <CommandButton command="write-rule" />
              </div>
            </Empty>
          )
        }
      </Awaited>
    </Column>
  );
}

function Columns({ premises }: { readonly premises: readonly PremiseView[] }): ReactNode {
  useRules();
  const current = premiseAmong(premises)!;
  const list = queries.rules.list.queryOptions({ input: { premise: current }, placeholderData: keepPreviousData });
  const views = useQuery(list).data ?? [];
  const view = viewAmong(views);
  return (
    <div className={classes.columns}>
      <Column width="max(215px, 17%)">
        <HeldList
          label="Premises"
          items={premises}
          rowHeight={36}
          current={premises.findIndex(({ premise }) => premise === current)}
          row={({ premise, rules, approved }) => (
            <ListButton
              isCurrent={premise === current}
              detail={
                <span title="Approved rules">
                  {approved}/{rules}
                </span>
              }
              onClick={() => perform(() => useRules.setState({ premise }))}
            >
              <Clause text={premise} />
            </ListButton>
          )}
        />
        <ButtonBar>
          <CommandButtons names={{ "induce-rules": "Induce", "write-rule": "Write" }} />
        </ButtonBar>
      </Column>
      <Column>
        <HeldList
          key={current}
          label="Rules"
          items={views}
          rowHeight={40}
          current={view && views.indexOf(view)}
          row={(each) => <Row view={each} isCurrent={each === view} />}
        />
        <ButtonBar>
          <CommandButtons
            names={{
              ...(view?.rule.status === "approved" ? { "withdraw-rule": "Withdraw" } : { "approve-rule": "Approve" }),
              "reject-rule": "Reject",
              "edit-rule": "Edit",
              "tag-rule": "Tag",
              "label-rule": "Label",
              "rule-suggestions": "Suggestions",
            }}
          />
        </ButtonBar>
      </Column>
      <Column width="max(380px, 31%)">{view && <RuleDetails key={view.rule.id} view={view} />}</Column>
    </div>
  );
}

function Row({
  view: { rule, flags, evidence },
  isCurrent,
}: {
  readonly view: RuleView;
  readonly isCurrent: boolean;
}): ReactNode {
  const notes = [
    rule.origin === "suspect" && "Listed for the bias review",
    flags.length > 0 && `⚑ ${flags.map(({ flag }) => flag.replace("-", " ")).join(", ")}`,
    rule.status === "approved" && evidence.refuted > 0 && counted(evidence.refuted, "contradiction"),
    rule.tags.length > 0 && `Tagged: ${rule.tags.join(", ")}`,
  ];
  return (
    <StatusRow
      status={rule.status}
      isCurrent={isCurrent}
      detail={<span title="Entailment">{formatShare(rule.entailment)}</span>}
      note={notes.filter(Boolean).join(" · ")}
      onClick={() => perform(() => useRules.setState({ cursor: rule.id }))}
    >
      <Clause text={rule.hypothesis} />
    </StatusRow>
  );
}
