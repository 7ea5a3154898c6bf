// Finds the point under the pointer, rings it in every panel, and fills in its text. Reports clicks and drags.

const REACH = { mouse: 11, pen: 13, touch: 22 }; // pixels

function decoded(tips) {
  tips.arrays ??= {
    places: tips.places.map((text) => unpack(text, Int16Array)),
    columns: tips.columns.map((text) => unpack(text, Float64Array)),
    templateOf: unpack(tips.templateOf, Uint8Array),
  };
  return tips.arrays;
}

function written(value, decimals) {
  const rounded = Number(decimals === null ? value.toPrecision(4) : value.toFixed(decimals));
  return String(rounded).replaceAll("-", "−");
}

class Pointer {
  // `report(event)` hears of presses and drags while one draws or picks, and `arrived()` of the pointer coming in.
  constructor(picture, report, arrived) {
    Object.assign(this, { picture, report, at: null, row: null, pressed: false });
    this.tip = picture.querySelector(".smoviz-tip");
    this.rings = picture.querySelector(".smoviz-rings");
    const canvas = picture.querySelector("canvas");
    const follow = (event) => {
      const entering = !this.active;
      // A drag keeps the frame of its press, in case the controls above the picture change their height.
      const box = (this.box = this.pressed ? this.box : canvas.getBoundingClientRect());
      const scale = this.size[0] / box.width;
      const [x, y] = [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
      this.at = { x, y, reach: (REACH[event.pointerType] ?? REACH.mouse) * Math.max(scale, 0.7) };
      if (!this.pressed) this.row = this.nearest();
      if (entering) arrived();
      this.render();
    };
    canvas.onpointermove = (event) => {
      follow(event);
      if (this.pressed) this.send("drag");
    };
    canvas.onpointerdown = (event) => {
      follow(event);
      if (this.mode === "watch") return;
      if (event.button === 2 || event.altKey) return this.send("remove");
      this.pressed = this.mode === "draw";
      if (this.pressed) canvas.setPointerCapture(event.pointerId);
      this.send("press");
    };
    canvas.onpointerup = canvas.onpointercancel = () => {
      this.pressed = false;
      this.render();
    };
    canvas.onpointerleave = (event) => {
      if (event.pointerType === "touch") return; // a finger lifts, and the tip is there to be read
      this.close();
    };
    canvas.oncontextmenu = (event) => {
      if (this.mode !== "draw") return;
      event.preventDefault();
      event.stopPropagation();
    };
  }

  get active() {
    return this.at !== null || this.row !== null;
  }

  get count() {
    return this.frame?.tips ? decoded(this.frame.tips).templateOf.length : 0;
  }

  send(action) {
    this.report({ action, x: this.at?.x, y: this.at?.y, row: this.row });
  }

  get byKey() {
    return this.at === null && this.row !== null;
  }

  close() {
    this.at = this.row = null;
    this.render();
  }

  // The keyboard's way of pointing.
  cycle(by) {
    this.at = null;
    this.row = this.row === null ? 0 : (this.row + by + this.count) % (this.count || 1);
    this.render();
  }

  show(frame, size, mode) {
    Object.assign(this, { frame, size, mode });
    // A point once found is followed from step to step, until the pointer moves.
    if (this.at && !this.pressed && (this.row === null || mode === "draw")) this.row = this.nearest();
    if (this.active) this.render();
  }

  nearest() {
    if (!this.count) return null;
    const [x, y] = [this.at.x * SUBPIXELS, this.at.y * SUBPIXELS];
    let [best, closest] = [null, (this.at.reach * SUBPIXELS) ** 2];
    for (const places of decoded(this.frame.tips).places) {
      for (let k = 0; k < places.length; k += 2) {
        const distance = (places[k] - x) ** 2 + (places[k + 1] - y) ** 2;
        if (distance <= closest) [best, closest] = [k / 2, distance];
      }
    }
    return best;
  }

  areaText() {
    const areaTips = this.frame?.areaTips;
    if (!areaTips || !this.at) return "";
    const [[left, top, width, height], [rows, columns]] = [areaTips.box, areaTips.shape];
    const [across, down] = [(this.at.x - left) / width, (this.at.y - top) / height];
    if (across < 0 || across > 1 || down < 0 || down > 1) return "";
    areaTips.nodes ??= unpack(areaTips.textOf, Uint16Array);
    return areaTips.texts[areaTips.nodes[Math.round(down * (rows - 1)) * columns + Math.round(across * (columns - 1))]];
  }

  render() {
    const { row, tip, size } = this;
    let [text, spots] = ["", []];
    if (row !== null && row < this.count && !this.pressed) {
      const { tips } = this.frame;
      const { places, columns, templateOf } = decoded(tips);
      const fill = (_, name) => (name === "row" ? row : written(columns[name][row], tips.decimals[name]));
      text = tips.templates[templateOf[row]].replace(/\{(row|\d+)\}/g, fill);
      spots = places
        .filter((xy) => xy[2 * row] !== NOWHERE)
        .map((xy) => ({ x: xy[2 * row] / SUBPIXELS, y: xy[2 * row + 1] / SUBPIXELS }));
    }
    const share = ({ x, y }) => [(100 * x) / size[0], (100 * y) / size[1]];
    const ring = ([x, y]) => `<i style="left:${x}%;top:${y}%"></i>`;
    this.rings.innerHTML = spots.map(share).map(ring).join("");
    this.picture.classList.toggle("smoviz-on-point", spots.length > 0);
    text = [text, this.pressed ? "" : this.areaText()].filter(Boolean).join("<hr>");
    const anchor = this.at ?? spots[0];
    tip.hidden = !text || !anchor;
    if (tip.hidden) return;
    tip.innerHTML = text;
    const [x, y] = share(anchor);
    // It opens downwards where it can, away from the KKT and b panels and their rings.
    const [across, down] = [x > 62 ? "calc(-100% - 1.2em)" : "1.2em", y > 66 ? "calc(-100% - 1em)" : "1em"];
    tip.style.cssText = `left:${x}%;top:${y}%;translate:${across} ${down}`;
  }
}
