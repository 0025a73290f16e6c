// The bundler gathers an imported stylesheet into the page's own, or gives its text under `with { type: 'text' }`.
declare module '*.css' {
  const text: string;
  export default text;
}
