// Moves cards and chips from where the last picture had them to where this one does.
// It goes by the two pictures' attributes alone, so it can show nothing that they don't,
// and it never makes the browser measure anything.
/* exported endMotion, noticeMoves */

// Scripts share one scope, so the rest of these names stay in here.
const [noticeMoves, endMotion] = (() => {
  const FLIGHT = 260, STAGGER = 120; // milliseconds: the last to leave has landed within their sum
  const SVG = "http://www.w3.org/2000/svg";
  const SPARKS = Array(4).fill(["#f2c14e", "#fffdf7", "#ff9fd0"]).flat();
  const underWay = new WeakMap();

  // Call this before the page changes, and what it returns afterwards.
  function notice(root) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
    const before = readPictures(root);
    // Things in flight are no part of the screen's HTML, so they step aside while that is compared.
    const flying = [...root.querySelectorAll(".kt-flying")].map((node) => [node, node.parentNode]);
    flying.forEach(([node]) => node.remove());
    return () =>
      readPictures(root).forEach((now, at) => {
        const was = before[at];
        if (was?.summary === now.summary) {
          for (const [node, svg] of flying) if (svg === now.svg) svg.append(node);
          return;
        }
        land(now.svg);
        underWay.set(now.svg, was?.shape === now.shape ? explain(was, now) : []);
      });
  }

  const land = (svg) => underWay.get(svg)?.splice(0).forEach((motion) => motion.cancel());
  const end = (root) => root.querySelectorAll("svg[role]").forEach(land);

  const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

  function readPictures(root) {
    const svgs = [...root.querySelectorAll("svg[role]")].filter((svg) => svg.querySelector(".kt-card, .kt-seat"));
    return svgs.map((svg) => {
      const all = (selector) => [...svg.querySelectorAll(selector)];
      const [, , width] = numbers(svg.getAttribute("viewBox"));
      const seen = {
        shape: `${svg.getAttribute("class")} ${width}`, // another shape is a resize
        cards: readCards(all(".kt-card")),
        seats: all("[data-chips]").map(({ dataset }) => ({ chips: +dataset.chips, at: numbers(dataset.at) })),
        swaps: all("[data-swap]").map((node) => node.dataset.swap),
        traces: all("[data-trace]").map((node) => node.dataset.trace),
        winners: all("[data-mood=won]").map((node) => node.closest("[data-zone]").dataset.zone),
      };
      const summary = JSON.stringify(seen, (key, value) => (key === "art" ? undefined : value));
      const pot = svg.querySelector(".kt-pot")?.dataset.at;
      return { ...seen, svg, summary, width, pot: pot ? numbers(pot) : [width / 2, 0] };
    });
  }

  // A card's place is its turn within its zone, such as a seat. With no zone, it is where it lies.
  function readCards(nodes) {
    const counts = {};
    return nodes.map((node) => {
      const transform = node.getAttribute("transform"), [x, y, scale] = numbers(transform);
      const { zone, reels } = node.closest("[data-zone]")?.dataset ?? {};
      counts[zone] = (counts[zone] ?? 0) + 1;
      const { card: face, down, struck } = node.dataset;
      const place = zone ? `${zone} ${counts[zone]}` : transform;
      return { art: node.lastChild, x, y, scale, zone, reels, place, face, down, struck };
    });
  }

  function explain(was, now) {
    const swapped = swappedCards(was, now);
    if (!swapped.size && isNewDeal(was.cards, now.cards)) return moveCards(now, new Map());
    const { origins, left } = findOrigins(was.cards, now.cards, swapped);
    return [moveCards(now, origins), putAway(now, left), moveChips(was, now), traceLines(was, now), cheer(was, now)].flat();
  }

  // Two backs that change places leave the picture as it was, but for the arrow between them.
  function swappedCards(was, now) {
    const only = (cards, zone) => {
      const found = cards.filter((card) => card.zone === zone);
      return found.length === 1 ? found[0] : null;
    };
    const fresh = now.swaps.filter((swap) => !was.swaps.includes(swap));
    if (fresh.length !== 1) return new Map();
    const [one, other] = fresh[0].split(" ");
    const pairs = [[one, other], [other, one]].map(([to, from]) => [only(now.cards, to), only(was.cards, from)]);
    return new Map(pairs.flat().every(Boolean) ? pairs : []);
  }

  // Some card has gone from the table, and a new one lies in its place.
  function isNewDeal(before, after) {
    const among = (cards, face) => cards.some((card) => card.face === face);
    const gone = before.filter(({ face }) => face && !among(after, face));
    return after.some(({ face, place }) => face && !among(before, face) && gone.some((old) => old.place === place));
  }

  // For each card, the one in the last picture that it follows on from. The surest guess goes first.
  function findOrigins(before, after, known) {
    const origins = new Map(known), left = new Set(before);
    known.forEach((old) => left.delete(old));
    const guesses = [
      (old, card) => old.place === card.place && old.face === card.face,
      (old, card) => old.face && old.face === card.face,
      (old, card) => old.place === card.place,
      (old, card) => old.zone !== card.zone && !old.face && !card.face,
    ];
    for (const fits of guesses) {
      for (const card of after) {
        const old = origins.has(card) ? null : [...left].find((other) => fits(other, card));
        if (old) {
          origins.set(card, old);
          left.delete(old);
        }
      }
    }
    return { origins, left: [...left] };
  }

  // The first keyframes of a card's way to where it now lies, in the card's own 60 by 84 units.
  function wayOf(card, old, picture) {
    const from = ({ x, y, scale }) =>
      `translate(${(x - card.x) / card.scale}px, ${(y - card.y) / card.scale}px) scale(${scale / card.scale})`;
    const aboutCentre = (change) => `translate(30px, 42px) ${change} translate(-30px, -42px)`;
    const turned = old && (old.face !== card.face || old.down !== card.down);
    if (card.reels !== undefined && card.down === undefined && (!old || turned)) {
      const roll = (by, opacity) => ({ transform: `translateY(${by}px)`, opacity });
      return [roll(-70, 0), { ...roll(10, 1), offset: 0.7 }];
    }
    if (!old) return [{ transform: from({ x: picture.pot[0], y: picture.pot[1], scale: card.scale / 2 }), opacity: 0 }];
    if (card.struck !== undefined && old.struck === undefined) {
      const toss = (start, lift, angle) => ({ transform: `${from(start)} translateY(${lift}px) ${aboutCentre(`rotate(${angle}deg)`)}` });
      return [toss(old, 0, 0), toss(card, -34, 18), toss(card, 0, 0)];
    }
    if (old.x !== card.x || old.y !== card.y || old.scale !== card.scale) return [{ transform: from(old) }];
    return turned ? [0, 1].map((width) => ({ transform: aboutCentre(`scaleX(${width})`) })) : null;
  }

  function moveCards(picture, origins) {
    const moving = picture.cards.map((card) => [card, wayOf(card, origins.get(card), picture)]).filter(([, way]) => way);
    return moving.map(([{ art }, way], turn) =>
      fly(art, [{ ...way[0], offset: 0 }, ...way.slice(1)], (STAGGER * turn) / moving.length));
  }

  // A card that has left the table goes as a plain back, since its face may now be a secret.
  function putAway(now, left) {
    const gone = left.filter(({ face }) => !face || !now.cards.some((card) => card.face === face));
    return gone.map(({ x, y, scale }, turn) => {
      const way = [
        { transform: `translate(${x}px, ${y}px) scale(${scale})`, opacity: 1 },
        { transform: `translate(${now.pot[0]}px, ${now.pot[1]}px) scale(${scale / 3})`, opacity: 0 },
      ];
      const back = { width: 60, height: 84, rx: 7, fill: "#27499c", "stroke-width": 3 };
      return flyPast(now.svg, "rect", back, way, (STAGGER * turn) / gone.length);
    });
  }

  // A few chips go from each seat that has fewer than it had, and to each that has more.
  function moveChips(was, now) {
    if (was.seats.length !== now.seats.length) return [];
    const r = 4 + now.width / 120;
    const chip = { r, fill: "#c8372d", "stroke-width": r / 3, "stroke-dasharray": (r * Math.PI) / 6 };
    return now.seats.flatMap(({ chips, at }, seat) => {
      const gain = chips - was.seats[seat].chips, count = Math.min(Math.abs(gain), gain > 0 ? 8 : 3);
      const ends = (gain > 0 ? [now.pot, at] : [at, now.pot]).map(([x, y]) => `translate(${x}px, ${y}px)`);
      const way = [{ transform: ends[0], opacity: 1 }, { opacity: 1, offset: 0.9 }, { transform: ends[1], opacity: 0 }];
      return Array.from({ length: count }, (_, turn) => flyPast(now.svg, "circle", chip, way, (STAGGER * turn) / count));
    });
  }

  // Something that is in neither picture, and is there only while it moves.
  function flyPast(svg, shape, look, way, delay) {
    const node = svg.appendChild(document.createElementNS(SVG, shape));
    const attributes = { class: "kt-flying", opacity: 0, stroke: "#fffdf7", "pointer-events": "none", ...look };
    for (const name in attributes) node.setAttribute(name, attributes[name]);
    const motion = fly(node, way, delay, "ease-in-out");
    motion.onfinish = motion.oncancel = () => node.remove();
    return motion;
  }

  function traceLines(was, now) {
    const drawn = (share, opacity) => ({ strokeDasharray: `${share} 1`, opacity });
    const way = [drawn(0, 0.9), { ...drawn(1, 0.9), offset: 0.7 }, drawn(1, 0)];
    return [...now.svg.querySelectorAll("[data-trace]")]
      .filter((line) => !was.traces.includes(line.dataset.trace))
      .map((line) => line.animate(way, FLIGHT + STAGGER));
  }

  // A new winner's face leaps, and sparks fly from it.
  function cheer(was, now) {
    return now.winners.filter((seat) => !was.winners.includes(seat)).flatMap((seat) => {
      const face = now.svg.querySelector(`[data-zone="${seat}"] [data-mood]`);
      const [x, y] = numbers(face.getAttribute("transform"));
      const sparks = SPARKS.map((fill, turn) => {
        const at = (reach) => `translate(${x}px, ${y}px) rotate(${turn / SPARKS.length}turn) translateX(${reach}px)`;
        const way = [{ transform: at(14), opacity: 1 }, { opacity: 1, offset: 0.7 }, { transform: at(60), opacity: 0 }];
        return flyPast(now.svg, "path", { d: "M-6 0L0-3L6 0L0 3Z", fill, stroke: "none" }, way, STAGGER);
      });
      return [face.firstChild.animate([{ scale: 1.7, offset: 0.5 }], FLIGHT + STAGGER), ...sparks];
    });
  }

  function fly(node, way, delay, easing = "ease-out") {
    return node.animate(way, { duration: FLIGHT, delay, easing, fill: "backwards" });
  }

  return [notice, end];
})();
