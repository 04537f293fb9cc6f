import { Alert, UnstyledButton } from "@mantine/core";
import {
  IconAffiliate,
  IconAlertTriangle,
  IconBinaryTree,
  IconFiles,
  IconHeartbeat,
  IconHighlight,
  IconId,
  IconPackage,
  IconSchool,
  IconTable,
  IconTags,
  IconUsersGroup,
  IconWand,
} from "@tabler/icons-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { commandById } from "../../shared/commands.ts";
import { runCommand } from "../commands/run.ts";
import { useProject } from "../core/project.ts";
import { DocumentsScreen } from "../documents/documents-screen.tsx";
import { EntitiesScreen } from "../entities/entities-screen.tsx";
import { ExamplesScreen } from "../examples/examples-screen.tsx";
import { HealthScreen } from "../health/health-screen.tsx";
import { LabelsScreen } from "../labels/labels-screen.tsx";
import { ModelsScreen } from "../models/models-screen.tsx";
import { Loading } from "../parts/layout.tsx";
import { ReviewScreen } from "../review/review-screen.tsx";
import { RulesScreen } from "../rules/rules-screen.tsx";
import { TableScreen } from "../table/table-screen.tsx";
import { TeamScreen } from "../team/team-screen.tsx";
import { TrainingScreen } from "../training/training-screen.tsx";
import classes from "./frame.module.css";
import { Header } from "./header.tsx";
import { type Screen, useScreen } from "./screen.ts";
import { StatusBar } from "./status-bar.tsx";

// The graph library is a third of the page's code, and most days never need it.
const GraphScreen = lazy(async () => ({ default: (await import("../graph/graph-screen.tsx")).GraphScreen }));

const SCREENS = {
  review: { Icon: IconHighlight, Content: ReviewScreen },
  table: { Icon: IconTable, Content: TableScreen },
  graph: { Icon: IconAffiliate, Content: GraphScreen },
  entities: { Icon: IconId, Content: EntitiesScreen },
  labels: { Icon: IconTags, Content: LabelsScreen },
  documents: { Icon: IconFiles, Content: DocumentsScreen },
  training: { Icon: IconSchool, Content: TrainingScreen },
  health: { Icon: IconHeartbeat, Content: HealthScreen },
  team: { Icon: IconUsersGroup, Content: TeamScreen },
  examples: { Icon: IconWand, Content: ExamplesScreen },
  rules: { Icon: IconBinaryTree, Content: RulesScreen },
  models: { Icon: IconPackage, Content: ModelsScreen },
} satisfies Record<Screen, unknown>;

/** The window around an open project. */
export function Frame(): ReactNode {
  const current = useScreen();
  const { Content } = SCREENS[current];
  return (
    <div className={classes.frame}>
      <Header />
      <nav className={classes.rail} aria-label="Screens">
        {Object.entries(SCREENS).map(([screen, { Icon }]) => {
          const command = `show-${screen as Screen}` as const;
          return (
            <UnstyledButton key={screen} aria-current={screen === current} onClick={() => runCommand(command)}>
              <Icon size={20} stroke={1.7} aria-hidden />
              {commandById(command).title}
            </UnstyledButton>
          );
        })}
      </nav>
      <main className={classes.main}>
        <DamageNotices />
        <Suspense key={current} fallback={<Loading />}>
          <Content />
        </Suspense>
      </main>
      <StatusBar />
    </div>
  );
}

function DamageNotices(): ReactNode {
  const notices = useProject((summary) => summary.notices);
  const [read, setRead] = useState(0);
  if (notices.length <= read) return null;
  return (
    <Alert
      color="orange"
      radius={0}
      flex="none"
      icon={<IconAlertTriangle />}
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={() => setRead(notices.length)}
    >
      {notices.slice(read).map((notice) => (
        <div key={notice}>{notice}</div>
      ))}
    </Alert>
  );
}
