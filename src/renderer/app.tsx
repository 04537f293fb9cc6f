import { Button, Center, EmptyState, Loader, MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { queryClient } from "./core/client.ts";
import { useCore } from "./core/project.ts";
import { DropTarget } from "./documents/drop-target.tsx";
import { Frame } from "./frame/frame.tsx";
import { DialogHost } from "./parts/dialog.tsx";
import { StartScreen } from "./start/start-screen.tsx";
import { cssVariables, theme } from "./theme.ts";

export function App(): ReactNode {
  const scheme = useCore((core) => core.settings?.theme);
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="auto"
      forceColorScheme={scheme === "auto" ? undefined : scheme}
    >
      <QueryClientProvider client={queryClient}>
        <Content />
        <DialogHost />
        <Notifications containerWidth={272} limit={10} styles={{ root: { marginBottom: 28 } }} />
      </QueryClientProvider>
    </MantineProvider>
  );
}

function Content(): ReactNode {
  const connection = useCore((core) => core.connection);
  const folder = useCore((core) => core.summary?.folder);
  if (connection === "open") {
    return (
      <>
        {folder === undefined ? <StartScreen /> : <Frame key={folder} />}
        <DropTarget />
      </>
    );
  }
  return (
    <Center component="main" h="100vh">
      {connection === "opening" ? (
        <Loader aria-hidden />
      ) : (
        <EmptyState
          role="alert"
          variant="light"
          icon={<IconPlugConnectedX />}
          title="This window is not connected to Tercet"
          description="Only an edit that still read “saving” can be missing. If Tercet has stopped, start it again and use the address that it prints."
        >
          <Button onClick={() => location.reload()}>Reconnect</Button>
        </EmptyState>
      )}
    </Center>
  );
}
