// Arrays and images alike, where a script's own kernel or command uses them.

import { optionsOf, refuse } from "./checks";
import type { History } from "./hazards";
import { webcl } from "./host";
import { type DeviceImage, images } from "./image";
import type { Command, Session } from "./session";
import { storages } from "./storage";

export interface Resource {
  memory: WebCLMemoryObject;
  history: History;
}

/** Undefined for anything but a device array or image. */
export function resourceOf(what: string, session: Session, value: unknown): Resource | undefined {
  const storage = storages.get(value as object);
  storage?.requireUsable(what, session);
  if (storage) return { memory: storage.block.buffer, history: storage.block.history };
  const image = images.get(value as object);
  if (!image) return undefined;
  if (image.session !== session) throw new Error(`${what} belongs to another call of open()`);
  return { memory: (value as DeviceImage).image, history: image.history };
}

/** cl.enqueue. */
export function enqueueOwn(session: Session, uses: unknown, command: unknown): void {
  const given = optionsOf("enqueue", uses, ["reads", "writes"]);
  const historiesOf = (name: "reads" | "writes"): History[] => {
    const list = given[name] ?? [];
    if (!Array.isArray(list)) refuse(`enqueue: ${name}`, "an array", list);
    return Array.from(list, (value: unknown, index) => {
      const what = `enqueue: ${name}[${index}]`;
      const resource = resourceOf(what, session, value);
      return resource?.history ?? refuse(what, "a device array or image", value);
    });
  };
  const [reads, writes] = [historiesOf("reads"), historiesOf("writes")];
  if (typeof command !== "function") refuse("enqueue: the command", "a function", command);
  session.requireOpen("enqueue");

  for (const history of [...reads, ...writes]) history.foreign = true;
  session.enqueue({ reads, writes }, (after, event) => {
    (command as Command)(after, event);
    try {
      event.getInfo(webcl.EVENT_COMMAND_TYPE);
    } catch (cause) {
      const reason = "enqueue: the function must pass its event to a command, and not release it";
      throw new TypeError(reason, { cause });
    }
  });
}
