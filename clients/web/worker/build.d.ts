/** `offline.py` puts this ahead of the worker's code. */
declare const BUILD: {
  /** What the address of each of its files starts with. */
  files: string;
  bundle: string;
  /** Matches the addresses of the client's pages, below the root. */
  pages: string;
};
