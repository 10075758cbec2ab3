// The build gathers these imports into the page's style.

declare module "*.css";
