# footnote release apply --bundle examples/policy-bundle.yaml
# A field that is left out takes its default. docs/policy.md lists them all.

highImpactScopes: [compliance]
onConflict: handoff

budgets:
  maxToolCalls: 4
  maxCost: 0.05
prices:
  perMillionInputTokens: 0.4
  perMillionOutputTokens: 1.6

handoff:
  owner: platform-team

# This list replaces the default one, so the built-in tools are granted here too.
grants:
  - capability: corpus.read
  - capability: memory.write
  - capability: tickets.write
    scopes: [public-engineering-docs]
    groups: [engineering]

tools:
  - name: tickets.open
    version: '1'
    description: Open a ticket about a gap in the documents, if the asker asks for one.
    capability: tickets.write
    url: http://127.0.0.1:9000/tickets
    statusUrl: http://127.0.0.1:9000/status
    secret: FOOTNOTE_SECRET_TICKETS
    inputSchema:
      type: object
      properties:
        title: { type: string, maxLength: 200 }
      required: [title]
      additionalProperties: false
    outputSchema:
      type: object
      properties:
        ticket: { type: integer }
      required: [ticket, title]
    # The ticket that was opened must have the title that was asked for.
    postcondition:
      properties:
        output:
          properties:
            title: { const: { $data: /input/title } }
