// The reel of a live widget: it fetches frames from the kernel a few at a time, around each view's cursor.

const MOST_FRAMES = 150;
const BATCH = 24;
const AFTER_PAINT = 30; // ms
const REPORT_EVERY = 450; // ms, while playing
const PATIENCE = 3000; // ms without an answer, after which the page says so
const SETTLING = 150; // ms after a new scene in which another is likely, so fetching ahead would only delay it
const SILENT = "The kernel isn't answering: it is busy, or gone. This is the last picture that it sent.";
const GONE = "The kernel behind this picture is gone, so it can't change any more. Run the cell again.";

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
const inflate = (bytes) => new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
const uniqueName = () => Math.random().toString(36).slice(2);

class KernelReel {
  constructor(model) {
    Object.assign(this, { model, players: new Set(), frames: new Map(), waiting: new Map(), told: [] });
    this.load();
    model.on("change:scene", () => this.load());
    let inOrder = Promise.resolve();
    model.on("msg:custom", (reply, [packet]) => {
      inOrder = inOrder.then(async () => this.receive(reply, packet && (await inflate(packet)))).catch(console.error);
    });
    model.on("comm_live_update", () => this.warn((this.gone = GONE)));
    model.on("comm:close", () => {
      this.warn((this.gone = GONE));
      this.release();
    });
  }

  load() {
    const [old, scene] = [this.scene, parse(this.model.get("scene"))];
    this.scene = scene;
    this.frames.clear();
    this.frames.set(scene.cue.join(), resolve(scene.opening, scene.shared));
    Object.assign(this, { failed: false, calmAt: performance.now() + (old ? SETTLING : AFTER_PAINT) });
    this.warn("");
    const jumped = scene.seek !== old?.seek;
    if (jumped) [this.cursor, this.reported] = [scene.cue, scene.cue.join()];
    // A drag's next place leaves before this picture is painted, so the kernel and the page work side by side.
    for (const [id, { type }] of this.waiting) if (type === "pointer") this.waiting.delete(id);
    if (this.told.length && !this.gone) this.send(this.told.shift());
    for (const player of this.players) player.newScene(jumped ? scene.cue[0] : undefined);
  }

  frame(cue) {
    // A frame with pointing serves as well as one without.
    return this.frames.get(cue.join()) ?? (cue[4] ? undefined : this.frames.get(cue.with(4, true).join()));
  }

  want(cues, player) {
    const moved = player.lastCue !== undefined && player.lastCue !== cues[0].join();
    player.lastCue = cues[0].join();
    if (moved && !this.following) {
      [this.cursor, this.leader, this.following] = [cues[0], player, true];
      for (const other of this.players) if (other !== player && other.cursor.index !== cues[0][0]) other.jump(cues[0][0]);
      this.following = false;
      if (this.calmAt < performance.now() - AFTER_PAINT) this.calmAt = performance.now() + AFTER_PAINT;
    }
    player.wanted = cues;
    this.pump();
  }

  tell(message) {
    // Only the latest place of a drag matters, so a slow kernel never builds up a backlog.
    if (message.action === "drag" && this.told.at(-1)?.action === "drag") this.told.pop();
    this.told.push(message);
    this.pump();
  }

  // Send whatever is most needed, keeping few requests in flight so that a new wish never waits long.
  pump() {
    if (this.gone || !this.players.size) return;
    const flying = (type) => [...this.waiting.values()].filter((request) => request.type === type);
    if (this.told.length && !flying(this.told[0].type).length) this.send(this.told.shift());

    const players = [...this.players];
    const playing = players.some((player) => player.playing);
    const coming = new Set(flying("frames").flatMap(({ cues, version }) => (version === this.scene.version ? cues : [])).map(String));
    const lacking = (cues) => cues.filter((cue) => !this.failed && !this.frame(cue) && !coming.has(cue.join()));
    const urgent = lacking(players.flatMap((player) => player.wanted?.slice(0, 1) ?? []));
    const wanted = (this.leader ?? players[0]).wanted ?? [];
    const [soon, inFlight] = [lacking(wanted), flying("frames").length];
    const fetch = (cues) => this.send({ type: "frames", version: this.scene.version, cues });
    if (playing) {
      // Few, large requests: each one makes JupyterLab repaint its busy light.
      const runningOut = lacking(wanted.slice(0, Math.ceil(0.6 * wanted.length))).length > 0;
      if (inFlight < 2 && runningOut) fetch(soon.slice(0, BATCH));
    } else if (urgent.length) {
      if (inFlight < 2) fetch(urgent.slice(0, 1));
    }

    const starved = players.some((player) => !player.caughtUp && player.width) || (playing && soon.length > BATCH);
    const { growing, stopped } = this.scene;
    const opening = players.every((player) => player.shownStep === undefined); // the first picture comes first
    if (growing && !stopped && !starved && !opening && !flying("grow").length) {
      this.send({ type: "grow", follow: !playing && players.some((player) => player.followsEnd) });
    }

    // What can wait does, until the screen has been painted.
    clearTimeout(this.later);
    const calmIn = this.calmAt - performance.now();
    if (calmIn > 0) this.later = setTimeout(() => this.pump(), calmIn);
    else if (!playing && soon.length && !inFlight && !urgent.length && !this.told.length) fetch(soon.slice(0, 3));
    else if (!this.waiting.size && this.cursor.join() !== this.reported) {
      if (!playing || performance.now() - this.sentAt > REPORT_EVERY) this.send({ type: "cursor" });
    }
  }

  send(request) {
    const id = uniqueName();
    if (!this.waiting.size) this.expectAnswer();
    this.waiting.set(id, request);
    this.sentAt = performance.now();
    // Only a move is news. A page that was just reloaded knows less about the step than the kernel does.
    const moved = request.type !== "open" && this.cursor.join() !== this.reported;
    const news = { seek: this.scene.seek, ...(moved && { cursor: this.cursor }) };
    if (moved) this.reported = this.cursor.join();
    try {
      this.model.send({ ...request, ...news, id });
    } catch {
      this.warn((this.gone = GONE));
    }
  }

  expectAnswer() {
    clearTimeout(this.alarm);
    this.alarm = setTimeout(() => {
      this.warn(SILENT);
      this.waiting.clear(); // an answer can be lost, so the next thing the user does asks again
    }, PATIENCE);
  }

  receive({ done, version, growth, cues, error }, frames) {
    this.waiting.delete(done);
    if (this.waiting.size) this.expectAnswer();
    else clearTimeout(this.alarm);
    this.failed ||= Boolean(error);
    if (error || !this.failed) this.warn(error ?? "");
    if (version === this.scene.version) {
      Object.assign(this.scene, growth);
      cues.forEach((cue, k) => this.frames.set(cue.join(), resolve(frames[k], this.scene.shared)));
      this.forgetFarFrames();
    }
    for (const player of this.players) player.refresh();
  }

  forgetFarFrames() {
    const most = this.scene.crowded ? MOST_FRAMES / 3 : MOST_FRAMES;
    if (this.frames.size <= most) return;
    const wanted = new Set([...this.players].flatMap((player) => player.wanted ?? []).map(String));
    for (const key of this.frames.keys()) if (this.frames.size > most && !wanted.has(key)) this.frames.delete(key);
  }

  // JupyterLab holds on to every closed widget and its last view, so let go of all that is large.
  release() {
    if (this.players.size) return;
    this.frames.clear();
    if (!this.gone) return;
    this.model.off();
    this.model.set("scene", null);
    this.scene = { seek: 0 };
  }

  warn(text) {
    for (const player of this.players) player.warn(this.gone || text);
  }

  open(parent) {
    const view = uniqueName();
    let player = new Player(parent, this);
    player.newScene(this.cursor[0]);
    this.players.add(player);
    const hello = () => this.players.has(player) && this.send({ type: "open", view, step: parseInt(this.reported) });
    setTimeout(hello, AFTER_PAINT);
    // The controls around the player talk to the kernel on their own. Check that it is there to hear them.
    const check = ({ target }) => {
      if (parent.contains(target) || !target.closest?.(".smoviz-explorer")?.contains(parent)) return;
      const { version } = this.scene;
      setTimeout(() => version === this.scene.version && !this.waiting.size && this.send({ type: "cursor" }), 500);
    };
    for (const type of ["pointerup", "change", "keyup"]) {
      document.addEventListener(type, check, { signal: player.listening.signal });
    }
    return () => {
      if (!player) return;
      player.close();
      this.players.delete(player);
      if (this.leader === player) this.leader = null;
      if (!this.gone) this.send({ type: "close", view });
      player = null;
      this.release();
    };
  }
}

export default () => {
  let reel;
  return {
    initialize({ model }) {
      reel = new KernelReel(model);
    },
    render({ el }) {
      return reel.open(el);
    },
  };
};
