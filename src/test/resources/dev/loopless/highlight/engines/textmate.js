// node textmate.js GRAMMAR SAMPLES RESULT: the scopes of each character of each sample.
const fs = require('fs');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

async function main(grammarFile, samplesFile, resultFile) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const definition = textmate.parseRawGrammar(fs.readFileSync(grammarFile, 'utf8'), 'grammar.json');
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => definition,
  });
  const grammar = await registry.loadGrammar(definition.scopeName);
  const result = JSON.parse(fs.readFileSync(samplesFile, 'utf8')).map((sample) => {
    let stack = textmate.INITIAL;
    return sample.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
      stack = ruleStack;
      return tokens.flatMap(({ startIndex, endIndex, scopes }) => {
        const inner = scopes.slice(1).map((scope) => scope.replace(/\.[^.]*$/, '')).join(' ');
        return [...line.slice(startIndex, endIndex)].map(() => inner);
      });
    });
  });
  fs.writeFileSync(resultFile, JSON.stringify(result));
}

main(...process.argv.slice(2));
