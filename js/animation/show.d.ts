// What the command line wants done with the frames. src/host/show.cpp makes it.

type FrameSink = (width: number, height: number, rgba: Uint8ClampedArray) => void;

/** See graphics::PanelItem. */
interface PanelItem {
  kind: number;
  control?: number;
  text?: string;
  checked?: boolean;
  disabled?: boolean;
  columns?: number;
  options?: string[];
  value?: number;
  minimum?: number;
  maximum?: number;
}

interface Modifiers {
  shiftKey?: boolean;
  ctrlKey?: boolean;
  altKey?: boolean;
  metaKey?: boolean;
}

/** See graphics::Input. */
interface UserInput extends Modifiers {
  type: string;
  x: number;
  y: number;
  button: number;
  value: number;
  control: number;
  text: string;
  key: string;
  code: string;
  keyCode: number;
  repeat: boolean;
}

/** See tools::ShowOptions. */
interface Show {
  readonly frames: number | undefined;
  readonly framesPerSecond: number | undefined;
  readonly advises: boolean;
  /** A selector, or "". */
  readonly canvas: string;
  readonly addFrame?: FrameSink;
  readonly keepLastFrame?: FrameSink;
  readonly openWindow?: () => boolean;
  readonly showPicture?: FrameSink;
  readonly showPanel?: (title: string, items: PanelItem[]) => void;
}
