// Draws a board as the page orders. It runs in a worker or on the page itself, so it touches no part of the page.

import { View as LinkView } from "../link/view.ts";
import { View as ThreesView } from "../threes/view.ts";
import type { Look, Port, View } from "./orders.ts";
import { Surface } from "./surface.ts";

/** Every game's view, by its board's `kind`. */
const views: Record<string, new (surface: Surface, look: Look) => View> = { link: LinkView, threes: ThreesView };

/** Answers once when it has started, and once for each order to warm. */
export default function serve(port: Port): void {
  let surface: Surface;
  let view: View;
  port.onmessage = ({ data: order }) => {
    switch (order.to) {
      case "open":
        surface = new Surface(order.canvas, order.look.layout.cols, () => view);
        view = new (views[order.look.layout.kind] as (typeof views)[string])(surface, order.look);
        return;
      case "resize":
        return surface.resize(order.frame);
      case "warm":
        return void surface.warm().then(() => port.postMessage(null));
      case "show":
        surface.calm = order.calm;
        Reflect.get(view, order.method).apply(view, order.args);
        return surface.wake();
      case "stop":
        return surface.stop();
    }
  };
  port.postMessage(null);
}
