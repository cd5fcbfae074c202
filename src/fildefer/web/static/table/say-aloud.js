// The class's French sentences to say aloud, offered at any table.

/** @import {Session} from "./session.js" */
import { toast } from "../lib/announce.js";
import { render } from "../lib/dom.js";
import { offers } from "../lib/games.js";
import { load, save } from "../lib/storage.js";
import { explain, t } from "../lib/text.js";

export function sayAloudHooks() {
  const isOn = () => isOffered && load("say_aloud", false);
  /** @type {boolean} */
  let isOffered = false;
  let redraw = async () => {};
  return {
    /**
     * @param {Session} session
     * @param {HTMLElement} aside
     */
    changed(session, aside) {
      isOffered = offers(session.view.game, "sentences");
      redraw = async () => {
        const strip = isOn() ? await import("../practice/strip.js") : null;
        if (strip && isOn()) await strip.showSpeech(session, aside);
        else render(aside);
      };
      redraw().catch((error) => toast(explain(error), { kind: "error" }));
    },
    moreMenu() {
      const toggle = () => {
        save("say_aloud", !isOn());
        return redraw();
      };
      return [isOffered && { label: t("table.say_aloud"), icon: "sound", run: toggle, isPressed: isOn() }];
    },
  };
}
