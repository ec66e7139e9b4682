// The part of three.js that the page uses. The build puts the library itself under this name.

export const DoubleSide: number;

export class Vector2 {
  constructor(x: number, y: number);
}
export class Vector3 {
  constructor(x?: number, y?: number, z?: number);
  x: number;
  y: number;
  z: number;
  set(x: number, y: number, z: number): this;
  crossVectors(a: Vector3, b: Vector3): this;
  addScaledVector(other: Vector3, factor: number): this;
}
export class Plane {
  constructor(normal: Vector3, constant: number);
  constant: number;
}
export class Color {
  constructor(style: string);
  toArray(): number[];
}
export const ShapeUtils: {triangulateShape(outline: Vector2[], holes: Vector2[][]): number[][]};

export class Float32BufferAttribute {
  constructor(values: number[], perVertex: number);
}
export class BufferGeometry {
  setAttribute(name: string, values: Float32BufferAttribute): void;
  dispose(): void;
}
export class CanvasTexture {
  constructor(canvas: HTMLCanvasElement);
  needsUpdate: boolean;
}
export class MeshPhongMaterial {
  constructor(options: object);
}

export class Object3D {
  position: Vector3;
  scale: Vector3;
  up: Vector3;
  add(...children: Object3D[]): void;
  lookAt(x: number, y: number, z: number): void;
  updateMatrixWorld(): void;
}
export class Scene extends Object3D {}
export class Mesh extends Object3D {
  constructor(geometry: BufferGeometry, material: MeshPhongMaterial);
  geometry: BufferGeometry;
}
export class AmbientLight extends Object3D {
  constructor(colour: string, intensity: number);
}
export class DirectionalLight extends AmbientLight {}
export class OrthographicCamera extends Object3D {
  updateProjectionMatrix(): void;
}

export class Raycaster {
  setFromCamera(at: Vector2, camera: OrthographicCamera): void;
  intersectObjects(objects: Object3D[]): {point: Vector3}[];
}
export class WebGLRenderer {
  constructor(options: object);
  clippingPlanes: Plane[];
  setSize(width: number, height: number, setsStyle: boolean): void;
  render(scene: Scene, camera: OrthographicCamera): void;
}
