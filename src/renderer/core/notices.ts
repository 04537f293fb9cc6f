import { notifications } from "@mantine/notifications";
import { messageOf } from "../../shared/error.ts";

/** Stays until it is closed, since it may say that an edit was not saved. */
export function showFailure(error: unknown): void {
  const message = messageOf(error);
  notifications.show({ id: message, color: "red", title: "That did not work", message, autoClose: false });
}

export function showOutcome(title: string, message: string): void {
  notifications.show({ title, message, role: "status", autoClose: 6000 });
}

/** Says why a command did nothing. */
export function showHint(message: string): void {
  notifications.show({ id: message, color: "gray", message, role: "status", autoClose: 3000 });
}
