"""Judges a path on a 3D level by the level's raw triangles. Y is up."""

import math


def minus(a, b):
    return [p - q for p, q in zip(a, b)]


def plus(a, b):
    return [p + q for p, q in zip(a, b)]


def volume(a, b, c, d):
    """Six times that of a tetrahedron, with a sign."""
    (ux, uy, uz), (vx, vy, vz), (wx, wy, wz) = minus(b, a), minus(c, a), minus(d, a)
    return ux * (vy * wz - vz * wy) - uy * (vx * wz - vz * wx) + uz * (vx * wy - vy * wx)


def box_of(points):
    return [(min(values), max(values)) for values in zip(*points)]


class Triangles:
    def __init__(self, obj):
        vertices, self.all = [], []
        for kind, *words in map(str.split, obj.splitlines()):
            if kind == "v":
                vertices.append([float(word) for word in words])
            elif kind == "f":
                first, *rest = (vertices[int(word) - 1] for word in words)
                self.all += [(first, *pair) for pair in zip(rest, rest[1:])]
        self.boxes = [box_of(triangle) for triangle in self.all]

    def crossed_by(self, p, q):
        (x0, x1), (y0, y1), (z0, z1) = box_of([p, q])
        for (a, b, c), (x, y, z) in zip(self.all, self.boxes):
            if x[0] > x1 or x[1] < x0 or z[0] > z1 or z[1] < z0 or y[0] > y1 or y[1] < y0:
                continue
            turns = [volume(p, q, *edge) for edge in ((a, b), (b, c), (c, a))]
            inside = min(turns) >= 0 or max(turns) <= 0
            if inside and volume(a, b, c, p) * volume(a, b, c, q) < 0:
                return True
        return False

    def fault_of(self, points, radius, height=2, step=0.5):
        """The path may be a step off the floor, and the body may stand against a step."""
        for a, b in zip(points, points[1:]):
            dx, _, dz = minus(b, a)
            flat = math.hypot(dx, dz) or 1
            for side in (-0.95 * radius, 0, 0.95 * radius):
                for lift in (2 * step + 0.01, height - step):
                    shift = [-dz / flat * side, lift, dx / flat * side]
                    if self.crossed_by(plus(a, shift), plus(b, shift)):
                        return f"the body hits the level between {a} and {b}"
            pieces = math.ceil(flat / 0.5)
            for i in range(pieces + 1):
                at = [p + (q - p) * i / pieces for p, q in zip(a, b)]
                reach = step + 0.1  # Floors are found in voxels.
                if not self.crossed_by(plus(at, [0, reach, 0]), plus(at, [0, -reach, 0])):
                    return f"there is no floor at {at}"
        return None
