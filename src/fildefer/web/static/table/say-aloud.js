// The class's French sentences to say aloud, offered at any table.

/** @import {Session} from "./session.js" */
import { toast } from "../lib/announce.js";
import { load, save } from "../lib/storage.js";
import { explain, t } from "../lib/text.js";

export function sayAloudHooks() {
  const isOn = () => load("say_aloud", false);
  let redraw = async () => {};
  return {
    /**
     * @param {Session} session
     * @param {HTMLElement} aside
     */
    changed(session, aside) {
      redraw = async () => {
        const strip = isOn() && (await import("../classroom/speech/strip.js"));
        if (strip && isOn()) await strip.showSpeech(session, aside);
        else aside.replaceChildren();
      };
      redraw().catch((error) => toast(explain(error), { kind: "error" }));
    },
    moreMenu() {
      const toggle = () => {
        save("say_aloud", !isOn());
        return redraw();
      };
      return [{ label: t("table.say_aloud"), icon: "sound", run: toggle, isPressed: isOn() }];
    },
  };
}
