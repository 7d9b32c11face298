// A place in an episode's beats.

export class Playhead {
  time = 0;

  constructor(beats) {
    this.load(beats);
  }

  /** A live episode grows, and the place in it is kept. */
  load(beats) {
    this.beats = beats;
    this.length = 0;
    this.starts = beats.map((beat) => (this.length += beat.seconds) - beat.seconds);
    this.seek(this.time);
  }

  seek(time) {
    this.time = Math.min(this.length, Math.max(0, time));
  }

  /** Goes to the start of a beat, or to its best picture. */
  goTo(index, { still }) {
    index = Math.min(this.beats.length - 1, Math.max(0, index));
    const beat = this.beats[index];
    this.seek(this.starts[index] + (still ? beat.still * beat.seconds : 0));
  }

  get index() {
    return Math.max(
      0,
      this.starts.findLastIndex((start) => start <= this.time),
    );
  }

  get moment() {
    const { index } = this;
    const beat = this.beats[index];
    return {
      beat,
      index,
      progress: (this.time - this.starts[index]) / beat.seconds,
      clock: this.time,
    };
  }
}

const FRAME_MILLISECONDS = 1000 / 40;

/** Returns a function that starts frames. They go on while `advance(seconds)` returns true. */
export function animation(advance) {
  let running = false;
  let last = 0;
  function frame(now) {
    if (now - last >= FRAME_MILLISECONDS) {
      // A tab that comes back from the background carries on where it was.
      const seconds = Math.min(0.5, (now - last) / 1000);
      last = now;
      running = advance(seconds);
    }
    if (running) requestAnimationFrame(frame);
  }
  return () => {
    if (running) return;
    [running, last] = [true, performance.now()];
    requestAnimationFrame(frame);
  };
}
