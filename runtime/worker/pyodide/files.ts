// Copies of Emscripten's file system, which lives in JavaScript objects. Files' bytes are shared until written.

import { type Emscripten, type FileNode, type FileStream, type Operations, overwrite } from "./emscripten";

const CHANGING_OPERATIONS = ["setattr", "mknod", "rename", "unlink", "rmdir", "symlink", "write", "msync"];

/** Objects, each with the properties that it had. */
type Saved = [live: object, properties: object][];

interface Tree {
  objects: Saved;
  nameTable: unknown[];
  /** The bytes of the files that Python wrote. */
  written: Uint8Array[];
}

export interface FilesCopy {
  tree: Tree;
  streams: (FileStream | null)[];
  objects: Saved;
  pipes: Saved;
  settings: { currentPath: string; nextInode: number };
}

export class Files {
  private readonly fs: Emscripten["FS"];
  /** Buffers that a copy or a download also holds. */
  private readonly shared = new WeakSet<ArrayBufferLike>();
  private readonly downloaded = new WeakSet<ArrayBufferLike>();
  /** Undefined once a file or folder has changed. With SciPy there are thousands, which most runs leave alone. */
  private tree?: Tree;

  constructor({ FS, MEMFS }: Emscripten) {
    this.fs = FS;
    const tables = Object.values(MEMFS.ops_table).flatMap(({ node, stream }) => [node, stream ?? {}]);
    for (const operations of [MEMFS.stream_ops, ...tables]) this.watch(operations);
  }

  /** The file is a view of `bytes`, and costs no memory of its own until it is written. */
  place(path: string, bytes: Uint8Array): void {
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.fs.writeFile(path, bytes, { canOwn: true });
    this.shared.add(bytes.buffer);
    this.downloaded.add(bytes.buffer);
  }

  copy(): FilesCopy {
    const { streams, currentPath, nextInode } = this.fs;
    const open = streams.filter((stream) => stream !== null);
    // A file that was deleted while open is in no folder.
    this.tree ??= this.copyTree([this.fs.root, ...open.map(({ node }) => node)]);
    return {
      tree: this.tree,
      streams: [...streams],
      objects: open.flatMap((stream) => [save(stream), save(stream.shared)]),
      pipes: open.flatMap(({ node: { pipe } }): Saved => (pipe ? [[pipe, structuredClone(pipe)]] : [])),
      settings: { currentPath, nextInode },
    };
  }

  restore({ tree, streams, objects, pipes, settings }: FilesCopy): void {
    if (tree !== this.tree) {
      for (const [live, properties] of tree.objects) overwrite(live, properties);
      this.fs.nameTable = [...tree.nameTable];
      this.tree = tree;
    }
    for (const [live, properties] of objects) overwrite(live, properties);
    for (const [live, properties] of pipes) overwrite(live, structuredClone(properties));
    Object.assign(this.fs, settings, { streams: [...streams] });
  }

  private copyTree(roots: FileNode[]): Tree {
    const tree: Tree = { objects: [], nameTable: [...this.fs.nameTable], written: [] };
    const nodes = new Set(roots);
    for (const node of nodes) {
      const { contents } = node;
      tree.objects.push(save(node));
      if (contents instanceof Uint8Array) {
        this.shared.add(contents.buffer);
        if (!this.downloaded.has(contents.buffer)) tree.written.push(contents);
      } else if (contents) {
        tree.objects.push(save(contents));
        for (const child of Object.values(contents)) nodes.add(child);
      }
    }
    return tree;
  }

  private watch(operations: Operations): void {
    for (const name of CHANGING_OPERATIONS) {
      const original = operations[name];
      if (!original) continue;
      operations[name] = (subject, ...rest) => {
        this.tree = undefined;
        if (name === "write") this.unshare(subject.node);
        return original(subject, ...rest);
      };
    }
  }

  private unshare(node: FileNode): void {
    const bytes = node.contents as Uint8Array;
    if (this.shared.has(bytes.buffer)) node.contents = bytes.slice(0, node.usedBytes);
  }
}

function save(live: object): Saved[number] {
  return [live, { ...live }];
}
