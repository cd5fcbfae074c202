// How pupils get in: the QR code, or the address and the code.

import { spacedCode } from "../../lib/class-keys.js";
/** @import {ClassSession} from "../session.js" */
import { config } from "../../lib/config.js";
import { html, keep } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { copyText, linkTo } from "../../ui/share.js";

export function typedAddress() {
  return linkTo("").replace(/^https?:\/\/|\/$/g, "");
}

/** @param {ClassSession} session */
export function invitation(session) {
  const { view } = session;
  const fragment = `#/class/${view.id}`;
  const qr = keep(html("img", { class: "class-qr", alt: t("class.qr"), width: 400, height: 400 }));
  // Without its picture the invitation still has the code.
  session.get("invitation").then(
    (link) => qr.setAttribute("src", link.qr),
    () => qr.remove(),
  );
  return html(
    "div",
    { class: "class-invitation" },
    qr,
    html(
      "div",
      { class: "class-directions" },
      html("p", null, t("class.invite.scan")),
      html("p", { class: "class-address" }, typedAddress()),
      html("p", null, t("class.invite.code")),
      html("p", { class: "class-code" }, spacedCode(view.code)),
      button(t("class.invite.copy"), () => copyText(linkTo(fragment)), { icon: "link", look: "quiet" }),
    ),
    !config.is_shareable && html("p", { class: "aside-note" }, t("class.loopback")),
  );
}

/** @param {ClassSession} session */
export function openInvitation(session) {
  openDialog({ title: t("class.invite"), body: invitation(session), look: "wide" });
}
