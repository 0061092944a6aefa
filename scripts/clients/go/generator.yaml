generatorName: go
inputSpec: ../../../openapi/openapi.json
outputDir: mekuri
packageName: mekuri
# Go has one namespace for a package. Several enumerations share a word, such as `finished`,
enumClassPrefix: true
# and the schema NewGame has the name of Game's constructor.
modelNameMappings:
  NewGame: GameSetup
useOneOfDiscriminatorLookup: true
# Replies may gain members.
disallowAdditionalPropertiesIfNotPresent: false
withGoMod: false
globalProperties:
  apiDocs: false
  apiTests: false
  modelDocs: false
