/** The part of vis-network, as pyvis ships it, that the map uses. */

interface Point {
  x: number;
  y: number;
}

declare namespace vis {
  type Item = { id: string } & Record<string, unknown>;

  class DataSet {
    constructor(items: Item[]);
    getIds(): string[];
    update(items: Item[]): void;
    remove(ids: string[]): void;
  }

  interface PointerEvent {
    nodes: string[];
    pointer: { DOM: Point };
  }

  class Network {
    constructor(container: HTMLElement, data: { nodes: DataSet; edges: DataSet }, options: object);
    on(event: "beforeDrawing" | "afterDrawing", listener: (context: CanvasRenderingContext2D) => void): void;
    on(event: "dragging" | "dragEnd", listener: (event: PointerEvent) => void): void;
    getScale(): number;
    getViewPosition(): Point;
    getPosition(id: string): Point;
    moveTo(options: { position: Point; scale: number; animation: false }): void;
    setOptions(options: object): void;
    setSize(width: string, height: string): void;
    redraw(): void;
  }
}
