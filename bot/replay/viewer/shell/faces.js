// Portraits, cut from the strip that the page carries.

export class Faces {
  static async from(strip, names) {
    if (!strip.complete) await new Promise((loaded) => strip.addEventListener("load", loaded));
    return Object.assign(new Faces(), { strip, names: names.map((name) => name.toLowerCase()) });
  }

  /** A face for each name. A name with none of its own borrows one that the table is not using. */
  of(names) {
    const own = names.map((name) => this.names.indexOf(name.split(" ")[0].toLowerCase()));
    const taken = new Set(own);
    const size = this.strip.naturalHeight;
    return own.map((place, seat) => {
      if (place < 0) {
        place = [...names[seat]].reduce(
          (hash, letter) => (hash * 31 + letter.codePointAt(0)) % 65521,
          7,
        );
        while (taken.has((place %= this.names.length))) place++;
        taken.add(place);
      }
      return { strip: this.strip, left: place * size, size };
    });
  }
}

export function faceElement({ strip, left, size }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 72 });
  canvas.className = "face";
  canvas.getContext("2d").drawImage(strip, left, 0, size, size, 0, 0, 72, 72);
  return canvas;
}
