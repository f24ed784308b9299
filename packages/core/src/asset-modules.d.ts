declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*?inline" {
  const text: string;
  export default text;
}
