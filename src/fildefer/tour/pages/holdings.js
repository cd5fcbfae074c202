/** Who holds what: the line in each player's panel, and the three tokens in the corner of the sheet. */

import { html } from "../../pages/lib/dom.js";
import { number, t } from "../../pages/lib/text.js";
import { emblem, shortName } from "../../pages/ui/seats.js";
import { addWords, medal, placard, rivets } from "./pieces.js";
import { describeToken, rivetCount, strikesLeft, tokenName } from "./words.js";

/** @import {PlayerNames} from "../../pages/lib/types.js" */
/** @import {TourPosition} from "./scene.js" */

/** @param {string} name @param {string} label @param {...(Node | string)} children */
const labelPicture = (name, label, ...children) =>
  html("span", { class: name, role: "img", "aria-label": label, title: label }, children);

/** @param {TourPosition} position @param {number} seat */
export function seatDetails({ scene, options: { rivet_limit: limit, strike_limit } }, seat) {
  const player = scene.players[seat];
  const bars = t("tour.tally", {
    bars: t("tour.bars", { count: player.bars }),
    horizontals: t("tour.horizontals", { count: player.horizontals }),
  });
  const left = player.strikes_left ?? 0;
  const held = scene.rules.tokens.filter(({ name }) => scene.tokens[name] === seat);
  return html(
    "span.tour-holdings.inline",
    limit
      ? labelPicture(
          `tour-in-hand${player.rivets === limit ? " is-full" : ""}`,
          t("tour.limit.in_hand", { rivets: rivetCount(player.rivets), limit }),
          rivets([number(player.rivets), html("small", `/${number(limit)}`)]),
        )
      : labelPicture("tour-in-hand", rivetCount(player.rivets), rivets(number(player.rivets))),
    strike_limit > 0 && labelPicture("tour-strikes-left inline", strikesLeft(left), number(left), placard()),
    held.map(({ name }) => labelPicture("tour-held", tokenName(name), medal(name))),
    player.on_strike && labelPicture("tour-on-strike", t("tour.strike.on"), placard()),
    html("span.tour-tally", bars),
  );
}

/** @param {TourPosition} position @param {PlayerNames} playerNames @param {(sentence: string) => void} explain */
export function tokenButtons(position, playerNames, explain) {
  const { tokens, players, rules } = position.scene;
  return rules.tokens.map((token) => {
    const { name, minimum, worth } = token;
    const holder = tokens[name];
    const sentence = describeToken(position, token, playerNames);
    const counts = players.map((player, seat) =>
      t("tour.token.count", { name: playerNames.names[seat], held: player[name] }),
    );
    const race = t("tour.token.race", { counts });
    const standing =
      holder === null
        ? t("tour.token.from", { minimum })
        : `${shortName(playerNames.names[holder])} · ${number(players[holder][name])}`;
    return html(
      "button.tour-token.inline",
      {
        class: holder !== null && `is-held seat-${holder}`,
        "data-key": `token-${name}`,
        onclick: () => explain(`${sentence} ${race}`),
      },
      addWords(
        sentence,
        html(
          "span.tour-token-piece",
          medal(name),
          html("b.tour-worth", `+${worth}`),
          holder !== null && emblem(holder),
        ),
        html("span.tour-token-words", html("b", t(`tour.token.${name}.short`)), html("span", standing)),
      ),
    );
  });
}
