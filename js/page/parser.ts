// Feeds domino's parser, and stops it at each </script> to run the script. The parser is never
// entered twice at once, so what a script writes costs nothing for the rest of the page.

import { HTMLParser, type HTMLScriptElement } from "domino";
import { document } from "./document";
import { MAX_SCRIPT_NESTING } from "./limits";
import { withLineFeeds } from "./members";
import { prepareScript, runSoon, type Script } from "./scripts";
import { trackParser } from "./source";

/** `depth` counts the scripts that led to this text: 0 is the page's own file. */
interface Input {
  text: string;
  depth: number;
}

export class PageParser {
  readonly deferredScripts: Script[] = [];
  readonly #parser = new HTMLParser(undefined, undefined, {
    document,
    onScriptEnd: (element) => (this.#endedScript = element),
  });
  #endedScript: HTMLScriptElement | undefined;
  #fileLength = 0;
  #isReadingFile = false;
  /** A written <script src>, which runs when the script that wrote it has ended. */
  #blocker: { script: Script; depth: number } | undefined;
  /** For each running script, what it has written behind the blocker. */
  readonly #running: Input[] = [];
  /** Set until the whole chain of scripts has ended, since each of them might write two more. */
  #nestedTooDeep = false;

  constructor() {
    trackParser(() => (this.#isReadingFile ? this.#offset() : undefined));
  }

  get isRunningScript(): boolean {
    return this.#running.length > 0;
  }

  /** The text has line feeds only. */
  parseFile(text: string): void {
    this.#fileLength = text.length;
    this.#parseAll({ text, depth: 0 });
  }

  write(markup: string): void {
    const [text, writer] = [withLineFeeds(markup), this.#running.at(-1)];
    if (writer === undefined) return this.#parseAll({ text, depth: 1 });
    if (this.#nestedTooDeep) return;
    if (writer.depth > MAX_SCRIPT_NESTING) {
      this.#nestedTooDeep = true;
      throw new RangeError(`scripts write scripts over the limit of ${MAX_SCRIPT_NESTING} deep`);
    }
    const input = { text, depth: writer.depth };
    while (input.text !== "" && this.#blocker === undefined) {
      const script = this.#parseToScript(input);
      if (script?.timing === "blocking") this.#blocker = { script, depth: input.depth };
      else if (script) input.text = this.#run(script, input.depth, false).text + input.text;
    }
    writer.text += input.text;
  }

  end(): void {
    this.#parse("", true);
  }

  #parseAll(first: Input): void {
    const fromTask = first.depth === 0;
    const inputs = [first];
    for (let input = inputs.pop(); input !== undefined; input = inputs.pop()) {
      if (input === first) this.#nestedTooDeep = false;
      const script = this.#parseToScript(input);
      if (input.text !== "") inputs.push(input);
      this.#blocker = script && { script, depth: input.depth };
      while (this.#blocker !== undefined) {
        const { script, depth } = this.#blocker;
        this.#blocker = undefined;
        inputs.push(this.#run(script, depth, fromTask));
      }
    }
  }

  /** Takes from `input` up to the next </script>, and returns that script if it is due now. */
  #parseToScript(input: Input): Script | undefined {
    this.#isReadingFile = input.depth === 0;
    this.#parse(input.text, false);
    this.#isReadingFile = false;
    const element = this.#endedScript;
    this.#endedScript = undefined;
    input.text = element === undefined ? "" : this.#parser.takeUnparsed();
    const script =
      element && prepareScript(element, input.depth === 0 ? this.#offset() : undefined);
    if (script?.timing === "deferred") this.deferredScripts.push(script);
    else if (script?.timing === "soon") runSoon(script);
    else return script;
    return undefined;
  }

  #parse(text: string, isLast: boolean): void {
    try {
      this.#parser.parse(text, isLast, () => !isLast && this.#endedScript !== undefined);
      this.#parser.flushText();
    } catch (error) {
      // The parser cannot go on from the middle of a token.
      native.note(`cannot parse the page: ${(error as Error).message}`);
      native.exit(1);
    }
  }

  #offset(): number {
    return this.#fileLength - this.#parser.unparsedLength();
  }

  /** Returns what the script wrote that has yet to be parsed. */
  #run(script: Script, depth: number, fromTask: boolean): Input {
    const written = { text: "", depth: depth + 1 };
    this.#running.push(written);
    try {
      script.run(fromTask);
    } finally {
      this.#running.pop();
    }
    return written;
  }
}
