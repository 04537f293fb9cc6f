import { Group, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface SectionProps {
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** A part of a screen, under a heading with its buttons. */
export function Section({ title, actions, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} style={{ maxWidth: 1100, marginBottom: 20 }}>
      <Group gap="xs" py="xs" mih={51} style={{ borderBottom: "1px solid var(--line)" }}>
        <Title order={3} size="h6" flex={1}>
          {title}
        </Title>
        {actions}
      </Group>
      {children}
    </section>
  );
}
