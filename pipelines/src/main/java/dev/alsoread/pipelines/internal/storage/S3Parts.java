package dev.alsoread.pipelines.internal.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** An object that is made of parts, and cannot be seen until it is complete. */
final class S3Parts {
  private final S3Key object;
  private final String id;
  private final List<CompletedPart> parts = new ArrayList<>();

  /** Sends a part, and returns its tag. */
  interface Sending {
    String send(S3Client s3, String id, int number);
  }

  S3Parts(S3Key object) throws IOException {
    this.object = object;
    id =
        object.ask(
            s3 ->
                s3.createMultipartUpload(start -> start.bucket(object.bucket()).key(object.key()))
                    .uploadId());
  }

  int count() {
    return parts.size();
  }

  void add(Sending part) throws IOException {
    int number = parts.size() + 1;
    String tag = askOrAbort(s3 -> part.send(s3, id, number));
    parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
  }

  void complete() throws IOException {
    askOrAbort(
        s3 ->
            s3.completeMultipartUpload(
                end ->
                    end.bucket(object.bucket())
                        .key(object.key())
                        .uploadId(id)
                        .multipartUpload(all -> all.parts(parts))));
  }

  /** Parts that are left behind are paid for. */
  private <T> T askOrAbort(Function<S3Client, T> request) throws IOException {
    try {
      return object.ask(request);
    } catch (IOException e) {
      try {
        object.ask(
            s3 ->
                s3.abortMultipartUpload(
                    end -> end.bucket(object.bucket()).key(object.key()).uploadId(id)));
      } catch (IOException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
  }
}
