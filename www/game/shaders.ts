export interface Shaders {
  vertex: string;
  fragment: string;
}

export const SCENE: Shaders = {
  vertex: `
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec2 coordinates;
    uniform vec3 offset;
    uniform vec3 pose; // Size, yaw and roll.
    uniform vec3 camera;
    out vec2 uv;
    out vec3 light;
    out float depth;
    mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }
    vec3 posed(vec3 point) {
      point.xy = turn(pose.z) * point.xy;
      point.xz = turn(pose.y) * point.xz;
      return point;
    }
    void main() {
      vec3 seen = posed(position * pose.x) + offset - camera;
      seen.yz = turn(0.06) * seen.yz;
      float sun = max(dot(normalize(posed(normal)), normalize(vec3(0.6, 0.75, 0.3))), 0.0);
      light = vec3(0.5, 0.54, 0.66) + sun * vec3(0.72, 0.62, 0.42);
      uv = coordinates;
      depth = -seen.z;
      gl_Position = vec4(seen.x * 0.9, seen.y * 1.6, depth * 1.005 - 1.005, depth);
    }`,
  fragment: `
    uniform sampler2D image;
    in vec2 uv;
    in vec3 light;
    in float depth;
    out vec4 color;
    void main() {
      color = texture(image, uv);
      color.rgb = mix(color.rgb * light, vec3(0.83, 0.83, 0.77), smoothstep(10.0, 125.0, depth));
    }`,
};

/** Covers the viewport with a texture: the sky, the finished scene or the score. */
export const SCREEN: Shaders = {
  vertex: `
    uniform vec4 window; // The texture's coordinates at the bottom left, and their span.
    out vec2 uv;
    void main() {
      vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
      uv = window.xy + corner * window.zw;
      gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    }`,
  fragment: `
    uniform sampler2D image;
    uniform vec2 effects; // Exposure, and 1 for a mirror.
    in vec2 uv;
    out vec4 color;
    void main() {
      color = texture(image, vec2(uv.x, mix(uv.y, 0.5 + abs(uv.y - 0.5), effects.y)));
      color.rgb *= effects.x;
    }`,
};
