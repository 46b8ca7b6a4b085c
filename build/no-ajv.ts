/** Replaces SDK 1.x's default validator in the browser: Ajv is large, needs eval, and serves only elicitation. */
export class AjvJsonSchemaValidator {}
