// Package storetest gives tests a real store: bbolt, or with the build tag cloud, DynamoDB as served by moto.
// Its own tests are the contract that both adapters keep.
package storetest
